package counterexample

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"hatcheck/certify"
	"hatcheck/claim"
)

// countNaively tries every edge of each colour in turn.
func countNaively(q claim.Rainbow, colour int, covered uint64) (count int) {
	if colour == len(q.Cycles) {
		return 1
	}
	for _, edge := range q.Edges(colour) {
		if ends := uint64(1)<<edge[0] | 1<<edge[1]; covered&ends == 0 {
			count += countNaively(q, colour+1, covered|ends)
		}
	}
	return count
}

func TestMovesKeepTheCountsRight(t *testing.T) {
	random, simple := rand.New(rand.NewPCG(1, 1)), 0
	for _, q := range []claim.RainbowCounterexample{{Degree: 4, Vertices: 10}, {Degree: 6, Vertices: 8}, {Degree: 4, Vertices: 12, Bipartite: true}} {
		for trial := range 100 {
			g := newGraph(t.Context(), q, claim.Vector{trial, q.Vertices / 2}.Divisor(), random)
			g.anneal(40)
			graph := claim.Rainbow{Cycles: g.cycles}
			want := countNaively(graph, 0, 0)
			if got := g.matchings(math.MaxInt32); got != want {
				t.Fatalf("%v has %d matchings, not %d", g.cycles, want, got)
			}
			for _, cycle := range g.cycles {
				for i, v := range cycle {
					if q.Bipartite && i%2 != v%2 {
						t.Fatalf("%v is not bipartite", g.cycles)
					}
				}
			}
			if err := certify.RainbowHypotheses(graph); (err == nil) != (g.repeats == 0) || err != nil && !strings.Contains(err.Error(), "not simple") {
				t.Fatalf("%v has %d repeats, but: %v", g.cycles, g.repeats, err)
			}
			if _, err := Refute(graph); g.repeats == 0 {
				if simple++; (err == nil) != (want == 0) {
					t.Fatalf("%v has %d matchings, but: %v", g.cycles, want, err)
				}
			}
		}
	}
	if simple == 0 {
		t.Error("no graph was simple")
	}
}

func TestSearchFindsDegreeSix(t *testing.T) {
	graph, err := Search(t.Context(), claim.RainbowCounterexample{Degree: 6, Vertices: 8}, rand.New(rand.NewPCG(1, 0)))
	if err != nil || certify.RainbowHypotheses(graph) != nil || countNaively(graph, 0, 0) != 0 {
		t.Errorf("%v is no counterexample: %v", graph, err)
	}
}

func TestSearchStopsInAHugeCount(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Search(ctx, claim.RainbowCounterexample{Degree: 30, Vertices: 64}, rand.New(rand.NewPCG(1, 0))); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
