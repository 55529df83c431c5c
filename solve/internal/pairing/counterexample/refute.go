// Package counterexample searches for counterexamples to Conjecture 8 of the pairing paper,
// and writes the proofs that they have no rainbow perfect matching.
package counterexample

import (
	"fmt"
	"slices"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/internal/rainbow"
)

// maxSteps keeps a refutation inside the limit on a witness.
const maxSteps = 1 << 18

// An edge is a variable of the graph's rows, with the rows of its colour and its ends.
type edge struct {
	variable claim.Var
	ends     [2]int
	rows     [3]int
}

// loop reports whether the edge lies inside a cluster, whose row then forbids it.
func (e edge) loop() bool { return e.rows[1] == e.rows[2] }

// A refuter backtracks over the matchings, and writes a clause for each dead end. Rows are
// numbered as the graph's own, and then as the steps.
type refuter struct {
	edgesIn [][]edge // by row
	covered []bool   // by row
	chosen  []edge
	steps   []string
	nextRow int
}

// Refute proves that a graph which meets the conjecture's hypotheses has no rainbow
// perfect matching. If it misses them, or has one, the error is a certify.Rejection.
func Refute(q claim.Rainbow) (claim.Unmatchable, error) {
	if err := certify.RainbowHypotheses(q); err != nil {
		return claim.Unmatchable{}, err
	}
	vertices, cycles := q.Vertices(), make([][]int, len(q.Cycles))
	for colour, cycle := range q.Cycles {
		for _, v := range cycle {
			number, _ := slices.BinarySearch(vertices, v)
			cycles[colour] = append(cycles[colour], number)
		}
	}
	if shrunk := rainbow.Clusters(cycles); shrunk != nil {
		// A matching of the shrunken graph need not come from one of the whole.
		if w, err := newRefuter(q, cycles, shrunk).run(q); err == nil {
			return w, nil
		}
	}
	return newRefuter(q, cycles, nil).run(q)
}

// newRefuter starts by adding up each cluster's rows to one, which says that a single edge
// of the other colours meets it. That row then stands for all its vertices and colours.
func newRefuter(q claim.Rainbow, cycles [][]int, shrunk []rainbow.Cluster) *refuter {
	colours := len(cycles)
	rows := 3*colours + len(shrunk)
	r, rowOf := &refuter{edgesIn: make([][]edge, rows), covered: make([]bool, rows), nextRow: 3 * colours}, make([]int, 2*colours)
	for v := range rowOf {
		rowOf[v] = colours + v
	}
	for _, c := range shrunk {
		sum := claim.Step{Rule: claim.RuleSum}
		for _, v := range c.Vertices {
			sum.Parts = append(sum.Parts, claim.Part{Times: 1, Fact: claim.RowID(colours + v)})
			r.covered[colours+v], rowOf[v] = true, r.nextRow
		}
		for _, colour := range c.Colours {
			sum.Parts = append(sum.Parts, claim.Part{Times: -2, Fact: claim.RowID(colour)})
			r.covered[colour] = true
		}
		r.write(sum)
	}
	for colour, chosen := range q.Layout() {
		cycle := cycles[colour]
		for i, ends := range q.Edges(colour) {
			e := edge{chosen.At(0, i), ends, [3]int{colour, rowOf[cycle[i]], rowOf[cycle[(i+1)%len(cycle)]]}}
			for _, row := range e.rows {
				if !r.covered[colour] {
					r.edgesIn[row] = append(r.edgesIn[row], e)
				}
			}
		}
	}
	return r
}

func (r *refuter) write(step claim.Step) claim.ID {
	step.ID = claim.RowID(r.nextRow)
	r.nextRow++
	r.steps = append(r.steps, string(step.Append(nil)))
	return step.ID
}

func (r *refuter) run(q claim.Rainbow) (claim.Unmatchable, error) {
	empty, err := r.refute()
	qed := claim.Step{Rule: claim.RuleQED, Refs: []claim.ID{empty}}
	return claim.Unmatchable{Cycles: q.Cycles, Refutation: append(r.steps, string(qed.Append(nil)))}, err
}

// refute derives the clause that the chosen edges are not all in a matching.
func (r *refuter) refute() (claim.ID, error) {
	row, options := r.tightestRow()
	if row < 0 {
		return 0, r.matched()
	}
	step := claim.Step{Rule: claim.RuleClause}
	for _, e := range r.chosen {
		step.Lits = append(step.Lits, -e.variable.Lit())
		step.Refs = append(step.Refs, claim.RowID(e.rows[0]), claim.RowID(e.rows[1]), claim.RowID(e.rows[2]))
	}
	for _, e := range options {
		r.cover(e, true)
		r.chosen = append(r.chosen, e)
		clause, err := r.refute()
		if err != nil {
			return 0, err
		}
		r.cover(e, false)
		r.chosen = r.chosen[:len(r.chosen)-1]
		step.Refs = append(step.Refs, clause)
	}
	if len(r.steps) >= maxSteps {
		return 0, claim.Limitf("the graph's refutation has more steps than the limit of %d; try hatcheck rainbow FILE", maxSteps)
	}
	for _, e := range r.edgesIn[row] {
		if e.loop() {
			step.Refs = append(step.Refs, claim.RowID(e.rows[1]))
		}
	}
	step.Refs = append(step.Refs, claim.RowID(row))
	return r.write(step), nil
}

// tightestRow finds the colour or vertex with the fewest edges left, or −1 if all are covered.
func (r *refuter) tightestRow() (tightest int, options []edge) {
	tightest = -1
	for row, edges := range r.edgesIn {
		if r.covered[row] {
			continue
		}
		left := slices.DeleteFunc(slices.Clone(edges), func(e edge) bool {
			return e.loop() || r.covered[e.rows[0]] || r.covered[e.rows[1]] || r.covered[e.rows[2]]
		})
		if tightest < 0 || len(left) < len(options) {
			tightest, options = row, left
		}
	}
	return tightest, options
}

func (r *refuter) cover(e edge, covered bool) {
	for _, row := range e.rows {
		r.covered[row] = covered
	}
}

func (r *refuter) matched() error {
	var edges []string
	for _, e := range slices.SortedFunc(slices.Values(r.chosen), func(a, b edge) int { return a.rows[0] - b.rows[0] }) {
		edges = append(edges, fmt.Sprintf("(%d,%d)", e.ends[0], e.ends[1]))
	}
	return certify.Rejection(fmt.Sprintf("the graph has the rainbow perfect matching %s", edges))
}
