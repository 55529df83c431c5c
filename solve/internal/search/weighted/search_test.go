package weighted

import (
	"math/rand/v2"
	"slices"
	"testing"

	"hatcheck/claim"
	"hatcheck/solve/internal/search/sparse"
	"hatcheck/solve/internal/search/sparse/sparsetest"
)

func TestAgainstBruteForce(t *testing.T) {
	random, missed := rand.New(rand.NewPCG(1, 2)), 0
	for seed := range uint64(400) {
		m := sparsetest.Model(random)
		s := New(sparse.Of(m), seed)
		s.Run(20000)
		x, cost, ok := s.Best()
		if ok && (!sparsetest.Solves(m, x) || claim.Assignment(x).Sum(m.Cost) != cost) {
			t.Fatalf("%v is no solution of cost %d to %+v", x, cost, *m)
		}
		if least, solvable := sparsetest.Optimum(m); solvable && (!ok || cost != least) {
			missed++
		}
		kept := slices.Clone(s.variable)
		if s.rescore(); !slices.Equal(kept, s.variable) {
			t.Fatalf("the scores have drifted on %+v", *m)
		}
	}
	if missed > 4 {
		t.Errorf("%d optima of 400 tiny models were missed", missed)
	}
}

func TestFindsSmallestSets(t *testing.T) {
	for q, want := range map[claim.Question]int64{
		claim.Dominate{N: 6, K: 1}: 12, claim.Dominate{N: 7, K: 1}: 16, claim.Dominate{N: 6, K: 3}: 24,
		claim.Hats{N: 3, K: 1, Colors: 3}: -15, claim.Hats{N: 3, K: 2, Colors: 3}: -10,
	} {
		s := New(sparse.Of(sparsetest.Encode(t, q).Model), 1)
		s.Run(1 << 22)
		if _, cost, ok := s.Best(); !ok || cost != want {
			t.Errorf("%v: cost %d, want %d", q, cost, want)
		}
	}
}

func TestRunAllocatesNothing(t *testing.T) {
	s := New(sparse.Of(sparsetest.Encode(t, claim.Dominate{N: 10, K: 2}).Model), 1)
	if n := testing.AllocsPerRun(20, func() { s.Run(sparse.Stride) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkRun(b *testing.B) {
	s := New(sparse.Of(sparsetest.Encode(b, claim.Dominate{N: 9, K: 1}).Model), 1)
	for b.Loop() {
		s.Run(sparse.Stride)
	}
}
