package question

import (
	"context"
	"fmt"
	"strings"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/lists"
	"hatcheck/internal/textfile"
	"hatcheck/solve"
)

// readRainbow reads a graph as one cycle for each colour.
func readRainbow(f *textfile.File) (claim.Rainbow, error) {
	groups, err := f.NumberLists()
	if err != nil {
		return claim.Rainbow{}, err
	}
	if len(groups) == 0 {
		return claim.Rainbow{}, f.Empty("cycles")
	}
	// Cycles may well begin 0, 1, 2, ..., so that column is dropped only if what is left
	// meets the conjecture's hypotheses. The whole then cannot, its cycles being odd.
	if len(groups) >= 3 && textfile.Indexed(groups) {
		if q, err := readCycles(f, groups, 1); err == nil && certify.RainbowHypotheses(q) == nil {
			f.NoteIndex()
			return q, nil
		}
		f.Notef("The first column of %s counts up, but was read as vertices; delete it if it holds row numbers.", f.Name)
	}
	return readCycles(f, groups, 0)
}

func readCycles(f *textfile.File, groups [][]textfile.Field, firstColumn int) (q claim.Rainbow, err error) {
	for _, group := range groups {
		cycle, err := f.Ints(group[firstColumn:])
		if err != nil {
			return q, err
		}
		if last := len(cycle) - 1; last > 1 && cycle[0] == cycle[last] {
			cycle = cycle[:last]
		}
		if (claim.Rainbow{Cycles: [][]int{cycle}}).Validate() != nil {
			return q, f.Errorf(group[0].Line, "%s is not a cycle, which has two or more vertices and visits none twice", textfile.Quote(textfile.Join(group)))
		}
		q.Cycles = append(q.Cycles, cycle)
	}
	return q, nil
}

// readUnmatchable supplies the refutation, which a list does not hold.
func readUnmatchable(q claim.RainbowCounterexample, in lists.Source) (claim.Witness, error) {
	graph, err := readRainbow(in.File)
	if err != nil {
		return nil, err
	}
	if len(graph.Vertices()) != q.Vertices { // the certifier will say so, and a huge graph is not searched
		return claim.Unmatchable{Cycles: graph.Cycles}, nil
	}
	w, err := solve.RefuteRainbow(graph)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.Name, err)
	}
	return w, nil
}

func writeUnmatchable(_ context.Context, out lists.Sink, _ claim.RainbowCounterexample, w claim.Witness) error {
	for _, cycle := range w.(claim.Unmatchable).Cycles {
		fmt.Fprintln(out, strings.Trim(fmt.Sprint(cycle), "[]"))
	}
	return nil
}

func readMatching(_ claim.Rainbow, in lists.Source) (claim.Witness, error) {
	pairs, err := lists.ReadPairs(in)
	return claim.Matching(pairs), err
}

func writeMatching(_ context.Context, out lists.Sink, _ claim.Rainbow, w claim.Witness) error {
	lists.WritePairs(out, w.(claim.Matching))
	return nil
}
