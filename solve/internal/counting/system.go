package counting

import (
	"slices"

	"hatcheck/claim"
)

// A term pairs a coefficient with a variable or, in a column, with a row.
type term struct {
	coef int64
	at   int32
}

// A row says that low ≤ Σ terms ≤ high.
type row struct {
	terms     []term
	low, high int64
	largest   int64 // the greatest size of a coefficient
	// over and under are the prices of each unit above low and below high.
	over, under int64
}

// A system is a model prepared for the search. The workers share it.
type system struct {
	rows    []row
	columns [][]term
	start   []span
	// wanting lists the rows that the assignment of all zeros may break.
	wanting []int32

	// The excess is the room that all the rows leave together. Every solution spends exactly
	// that, in the prices of its rows and variables.
	excess int64
	prices []int64
}

// A span holds the least and the most that a row's sum can still be, and what the
// variables set to 1 add up to.
type span struct{ least, most, sum int64 }

// maxPricedWeight bounds the weight of all the rows together, so that no price overflows.
const maxPricedWeight = 1 << 30

func newSystem(vars int, rows []claim.Row) *system {
	s := &system{columns: make([][]term, vars), prices: make([]int64, vars)}
	var demands, capacities []int
	var weight uint64
	for i, given := range rows {
		least, most := claim.Range(given.Terms)
		r, sign := row{low: given.Bound, high: most}, int64(1)
		if given.Equal {
			r.high = given.Bound
		}
		if most == 0 { // a ≤ row, written as ≥
			r.low, r.high, least, most, sign = -r.high, -r.low, 0, -least, -1
		}
		for _, t := range given.Terms {
			r.terms = append(r.terms, term{sign * t.Coef, int32(t.Var - 1)})
			r.largest = max(r.largest, t.Coef, -t.Coef)
			s.columns[t.Var-1] = append(s.columns[t.Var-1], term{sign * t.Coef, int32(i)})
		}
		s.rows = append(s.rows, r)
		s.start = append(s.start, span{least: least, most: most})
		weight = min(weight+given.Weight(), claim.MaxWeight)
		if least == 0 && r.low > 0 {
			demands = append(demands, i)
		} else if least == 0 {
			capacities = append(capacities, i)
		}
	}
	if weight < maxPricedWeight {
		s.price(demands, capacities)
	}
	for i, r := range s.rows {
		if r.low > s.start[i].least {
			s.wanting = append(s.wanting, int32(i))
		}
	}
	return s
}

// price counts twice. Adding up all the rows that demand and all those that limit, in
// the best proportion, shows how much room they leave in total: the sphere bound's
// excess for a dominating set, the empty seats for couples. Where none is left, the
// rows become equations.
func (s *system) price(demands, capacities []int) {
	total := func(rows []int) []int64 {
		sums := make([]int64, len(s.columns))
		for _, i := range rows {
			for _, t := range s.rows[i].terms {
				sums[t.at] += t.coef
			}
		}
		return sums
	}
	gives, takes := total(demands), total(capacities)
	over, under := int64(1), int64(0) // the least ratio of what a variable takes to what it gives
	for v := range gives {
		if takes[v]*under < over*gives[v] {
			over, under = takes[v], gives[v]
		}
	}
	if over == 0 || under == 0 {
		return
	}
	for v := range gives {
		s.prices[v] = under*takes[v] - over*gives[v]
	}
	for _, i := range demands {
		s.excess -= over * s.rows[i].low
	}
	for _, i := range capacities {
		s.excess += under * s.rows[i].high
	}
	for _, i := range demands {
		if r := &s.rows[i]; s.excess < over {
			r.high = min(r.high, r.low)
		} else {
			r.over = over
		}
	}
	for _, i := range capacities {
		if r := &s.rows[i]; s.excess < under {
			r.low = max(r.low, r.high)
		} else {
			r.under = under
		}
	}
}

// due is the least that a row will cost.
func (r *row) due(s *span) int64 {
	return r.over*max(s.least-r.low, 0) + r.under*max(r.high-s.most, 0)
}

// The values of a variable.
const (
	zero int8 = iota
	one
	unset
)

// A state is a partial assignment, closed under what each row alone implies.
//
// Package exact has a twin of this propagator. This one takes 64-bit coefficients, and tracks
// the excess and each row's sum, which counting needs to prune and to branch. The twin has
// 12 bytes a row and none of that. In BenchmarkPropagators it takes little over half the time.
type state struct {
	*system
	values []int8
	spans  []span
	left   int64 // of the excess
	trail  []int32
	tight  []int32 // rows that may imply something
	broken bool
}

// A mark is a point to which a state can return.
type mark struct {
	trail int
	left  int64
}

func newState(s *system) state {
	st := state{system: s, values: slices.Repeat([]int8{unset}, len(s.columns)), spans: slices.Clone(s.start), left: s.excess}
	for i := range s.rows {
		st.left -= s.rows[i].due(&s.start[i])
		st.tight = append(st.tight, int32(i))
	}
	return st
}

func (s *span) shift(coef int64, value int8, times int64) {
	if (coef > 0) == (value == one) {
		s.least += times * max(coef, -coef)
	} else {
		s.most -= times * max(coef, -coef)
	}
	s.sum += times * coef * int64(value)
}

func (s *state) set(v int32, value int8) {
	s.values[v] = value
	s.trail = append(s.trail, v)
	s.left -= s.prices[v] * int64(value)
	for _, t := range s.columns[v] {
		r, sp := &s.rows[t.at], &s.spans[t.at]
		s.left += r.due(sp)
		sp.shift(t.coef, value, 1)
		s.left -= r.due(sp)
		room := sp.most - r.low
		if (t.coef > 0) == (value == one) {
			room = r.high - sp.least
		}
		if room < 0 {
			s.broken = true
		} else if room < r.largest && room < sp.most-sp.least {
			s.tight = append(s.tight, t.at)
		}
	}
}

// propagate reports false if there is no solution.
func (s *state) propagate() bool {
	for len(s.tight) > 0 && !s.broken && s.left >= 0 {
		i := s.tight[len(s.tight)-1]
		s.tight = s.tight[:len(s.tight)-1]
		r, sp := &s.rows[i], &s.spans[i]
		s.broken = sp.most < r.low || sp.least > r.high
		for _, t := range r.terms {
			if s.values[t.at] != unset {
				continue
			}
			raising, size := one, t.coef
			if size < 0 {
				raising, size = zero, -size
			}
			if size > sp.most-r.low {
				s.set(t.at, raising)
			} else if size > r.high-sp.least {
				s.set(t.at, one-raising)
			}
		}
	}
	return !s.broken && s.left >= 0
}

func (s *state) mark() mark { return mark{len(s.trail), s.left} }

func (s *state) undo(to mark) {
	for _, v := range s.trail[to.trail:] {
		for _, t := range s.columns[v] {
			s.spans[t.at].shift(t.coef, s.values[v], -1)
		}
		s.values[v] = unset
	}
	s.trail, s.left, s.tight, s.broken = s.trail[:to.trail], to.left, s.tight[:0], false
}

// choose picks a variable of the row that needs more and has the fewest ways to get it,
// or else of any row that could still break. It reports false if every completion is a solution.
func (s *state) choose() (v int32, found bool) {
	best, room := -1, int64(0)
	for _, i := range s.wanting {
		if sp, low := &s.spans[i], s.rows[i].low; sp.sum < low && (best < 0 || sp.most-low < room) {
			best, room = int(i), sp.most-low
		}
	}
	for i := 0; best < 0 && i < len(s.rows); i++ {
		if s.spans[i].least < s.rows[i].low || s.spans[i].most > s.rows[i].high {
			best = i
		}
	}
	if best < 0 {
		return 0, false
	}
	var most int64
	for _, t := range s.rows[best].terms {
		if s.values[t.at] == unset && (!found || t.coef > most) {
			v, most, found = t.at, t.coef, true
		}
	}
	return v, found
}
