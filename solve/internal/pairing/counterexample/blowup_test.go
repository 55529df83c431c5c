package counterexample

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/internal/rainbow"
)

func TestBlownUpGraphsAreCertified(t *testing.T) {
	for _, q := range []claim.RainbowCounterexample{
		{Degree: 6, Vertices: 50}, {Degree: 8, Vertices: 40}, {Degree: 10, Vertices: 70},
		{Degree: 6, Vertices: 150, Bipartite: true}, {Degree: 8, Vertices: 140, Bipartite: true},
	} {
		for seed := range uint64(3) {
			graph, err := BlowUp(t.Context(), q, rand.New(rand.NewPCG(seed, 0)))
			if err != nil {
				t.Fatalf("%v: %v", q, err)
			}
			w, err := Refute(graph)
			if err != nil {
				t.Fatalf("%v: %v", q, err)
			}
			if _, err := certify.Verify(t.Context(), &claim.Certificate{Question: q, Answer: claim.Yes, Witness: w}); err != nil {
				t.Errorf("%v: %v", q, err)
			}
		}
	}
}

// Walks that have a matching keep one when they are blown up, and Refute must say so.
func TestClustersHideNoMatching(t *testing.T) {
	q, random := claim.RainbowCounterexample{Degree: 4, Vertices: 32}, rand.New(rand.NewPCG(1, 1))
	large, pools := newWalks(alternating(2, q.Degree)).blownUp(q)
	for range 100 {
		if large.faults > 0 {
			large.cool(t.Context(), pools, func(int) int { return large.faults }, 64, random)
		}
	}
	found := rainbow.Clusters(large.at)
	if large.faults > 0 || len(found) == 0 {
		t.Fatalf("%v has %d faults and %d clusters", large.at, large.faults, len(found))
	}
	for _, c := range found {
		var inside []int
		for _, colour := range c.Colours {
			inside = append(inside, large.at[colour]...)
		}
		if inside = slices.Compact(slices.Sorted(slices.Values(inside))); len(inside) != 2*len(c.Colours)+1 {
			t.Errorf("the colours %v are on %v", c.Colours, inside)
		}
	}
	if _, err := Refute(claim.Rainbow{Cycles: large.at}); err == nil || !strings.Contains(err.Error(), "has the rainbow perfect matching") {
		t.Errorf("%v: %v", large.at, err)
	}
}

func TestSwapsKeepTheTalliesRight(t *testing.T) {
	q, random := claim.RainbowCounterexample{Degree: 6}, rand.New(rand.NewPCG(1, 1))
	w := newWalks(alternating(4, q.Degree))
	for range 200 {
		w.anneal(pools(q, 0, 4, nil, 0), func(int) int { return 1 }, 1, 3, random)
		if afresh := newWalks(w.at); w.faults != afresh.faults || w.crowded() != afresh.crowded() {
			t.Fatalf("%v has %d faults, not %d", w.at, afresh.faults, w.faults)
		}
		if (w.crowded() == 0) != (w.faults == 0) {
			t.Fatalf("%v has %d faults, and the crowded vertices %b", w.at, w.faults, w.crowded())
		}
	}
}

func TestMatchingsOfWalks(t *testing.T) {
	for want, at := range [][][]int{
		{{3, 3, 1, 0, 2, 0, 1, 3}, {2, 1, 0, 3, 0, 1, 2, 2}},
		{{0, 1, 0, 1}, {2, 3, 2, 3}},
		{{0, 1, 2, 1}, {0, 3, 2, 3}},
	} {
		if got := newWalks(at).matchings(0, 0b1111, math.MaxInt); got != want {
			t.Errorf("%v has %d matchings, not %d", at, want, got)
		}
	}
}

func TestBlowUpStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := BlowUp(ctx, claim.RainbowCounterexample{Degree: 4, Vertices: 40}, rand.New(rand.NewPCG(1, 0))); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
