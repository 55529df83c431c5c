package counting

import (
	"math"
	"testing"

	"hatcheck/claim"
	"hatcheck/internal/wyrand"
	"hatcheck/solve/internal/search/exact"
	"hatcheck/solve/internal/search/sparse"
)

// BenchmarkPropagators refutes one model in one order of variables, and so by one tree, with
// this package's propagator and with its twin in package exact.
func BenchmarkPropagators(b *testing.B) {
	p := problem(b, claim.Dominate{N: 5, K: 1})
	model := &claim.Model{Vars: p.Vars, Rows: append(p.Rows, claim.AtMost(p.Cost, 6))}
	compact := sparse.Of(model)
	const seed = 1
	b.Run("exact", func(b *testing.B) {
		for b.Loop() {
			search, err := exact.New(b.Context(), compact, seed)
			if err != nil {
				b.Fatal(err)
			}
			search.Run(math.MaxInt)
			if _, _, solved := search.Best(); solved {
				b.Fatal("six vertices dominate the 5-cube")
			}
		}
	})
	b.Run("counting", func(b *testing.B) {
		for b.Loop() {
			random := wyrand.Rand(seed)
			s := newState(withoutPrices(newSystem(model.Vars, model.Rows)))
			if s.completes(exact.CloseOrder(compact, &random)) {
				b.Fatal("six vertices dominate the 5-cube")
			}
		}
	})
}

// withoutPrices keeps the excess from pruning the tree.
func withoutPrices(s *system) *system {
	s.excess = 0
	clear(s.prices)
	for i := range s.rows {
		s.rows[i].over, s.rows[i].under = 0, 0
	}
	return s
}

// completes reports whether the state extends to a solution, branching in a fixed order.
func (s *state) completes(order []int32) bool {
	if !s.propagate() {
		return false
	}
	for len(order) > 0 && s.values[order[0]] != unset {
		order = order[1:]
	}
	if len(order) == 0 {
		return true
	}
	here := s.mark()
	for _, value := range [...]int8{one, zero} {
		s.set(order[0], value)
		if s.completes(order) {
			return true
		}
		s.undo(here)
	}
	return false
}
