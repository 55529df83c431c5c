package exact

import (
	"math/rand/v2"
	"testing"

	"hatcheck/claim"
	"hatcheck/solve/internal/search/sparse"
	"hatcheck/solve/internal/search/sparse/sparsetest"
)

func start(t *testing.T, m *claim.Model, seed uint64) *Search {
	t.Helper()
	s, err := New(t.Context(), sparse.Of(m), seed)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for seed := range uint64(3000) {
		m := sparsetest.Model(random)
		s := start(t, m, seed)
		if s.Run(1 << 24) {
			t.Fatalf("the search of %+v did not end", *m)
		}
		x, cost, ok := s.Best()
		least, solvable := sparsetest.Optimum(m)
		if ok != solvable || ok && (cost != least || !sparsetest.Solves(m, x) || claim.Assignment(x).Sum(m.Cost) != cost) {
			t.Fatalf("%+v: found %v at cost %d, want %v at %d", *m, ok, cost, solvable, least)
		}
	}
}

// Here d1 + d2 is odd, so no eigenvector helps, and the one rational solution is 3/7 throughout.
func TestReductionRefutesWithoutBranching(t *testing.T) {
	if s := start(t, sparsetest.Encode(t, claim.Partition{N: 7, D1: 3, D2: 4}).Model, 1); s.Run(1) || s.best != nil {
		t.Error("the reduced rows should be contradictory at once")
	}
}

func TestDecidesSmallPartitions(t *testing.T) {
	for q, want := range map[claim.Partition]bool{{N: 6, D1: 3, D2: 5}: true, {N: 5, D1: 3, D2: 5}: false, {N: 7, D1: 1, D2: 7}: true, {N: 6, D1: 2, D2: 4}: false} {
		m := sparsetest.Encode(t, q).Model
		s := start(t, m, 1)
		more := s.Run(1 << 28)
		if x, _, ok := s.Best(); more || ok != want || ok && !sparsetest.Solves(m, x) {
			t.Errorf("%v: found %v, want %v", q, ok, want)
		}
	}
}

func TestRunAllocatesNothing(t *testing.T) {
	s := start(t, sparsetest.Encode(t, claim.Dominate{N: 8, K: 1}).Model, 1)
	if n := testing.AllocsPerRun(20, func() { s.Run(sparse.Stride) }); n != 0 || s.over {
		t.Errorf("%v allocations", n)
	}
}
