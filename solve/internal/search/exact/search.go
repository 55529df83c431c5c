// Package exact searches a small system completely. It row-reduces the equalities, and
// then branches on the variables in a fixed order, propagating the bounds of both the
// given rows and the reduced ones. It writes no proof.
package exact

import (
	"context"
	"math"
	"slices"

	"hatcheck/internal/wyrand"
	"hatcheck/solve/internal/search/sparse"
)

// A Search enumerates solutions of falling cost, depth first.
type Search struct {
	rows, columns sparse.Matrix
	row           []rowState
	order         []int32
	// value is 0 or 1, or open.
	value []int8
	// trail lists the variables that have values. The rows know of those before head.
	trail     []int32
	head      int
	decisions []decision
	price     []int64
	// least is the lowest cost that the values so far allow.
	least, ceiling int64
	random         wyrand.Rand
	work           int
	costly, over   bool

	best     []bool
	bestCost int64
}

const (
	open = -1
	// unbounded is a slack that no row's terms can use up.
	unbounded = 1 << 30
	// workPerNode is charged for a node besides the entries that it visits.
	workPerNode = 4
)

type rowState struct {
	// slack[0] is how far the greatest sum still possible lies above the bound, and
	// slack[1] how far the least lies below it, which only an equality needs.
	slack [2]int32
	// reach is the largest size of a coefficient.
	reach int32
}

// A decision holds its places in the trail and in the order.
type decision struct{ trail, order int32 }

// New prepares the search, which includes the row reduction.
func New(ctx context.Context, system *sparse.System, seed uint64) (*Search, error) {
	n := system.Vars()
	s := &Search{
		value: slices.Repeat([]int8{open}, n), trail: make([]int32, 0, n), decisions: make([]decision, 0, n),
		price: system.Cost, costly: system.HasCost(), ceiling: math.MaxInt64, random: wyrand.Rand(seed),
	}
	s.order = CloseOrder(system, &s.random)
	all := &sparse.System{}
	for r, bound := range system.Bound {
		for _, e := range system.Rows.Line(int32(r)) {
			all.Rows.Add(e.At, e.Coef)
		}
		all.EndRow(bound, system.Equal[r])
	}
	if n <= maxReduced {
		consistent, err := reduce(ctx, system, s.order, all)
		s.over = !consistent
		if !consistent {
			return s, err
		}
	}
	s.rows, s.columns, s.row = all.Rows, all.Rows.Transpose(n), make([]rowState, len(all.Bound))
	for _, price := range s.price {
		s.least += min(price, 0)
	}
	for r, bound := range all.Bound {
		row := rowState{slack: [2]int32{-bound, bound}}
		if !all.Equal[r] {
			row.slack[1] = unbounded
		}
		for _, e := range s.rows.Line(int32(r)) {
			row.slack[0] += max(e.Coef, 0)
			row.slack[1] -= min(e.Coef, 0)
			row.reach = max(row.reach, e.Coef, -e.Coef)
		}
		s.row[r] = row
		s.over = s.over || min(row.slack[0], row.slack[1]) < 0
	}
	for r := range s.row {
		s.force(int32(r))
	}
	return s, nil
}

// Best gives the cheapest solution so far, if there is one.
func (s *Search) Best() (x []bool, cost int64, ok bool) { return s.best, s.bestCost, s.best != nil }

// Limit makes the search pass over solutions that cost more than ceiling.
func (s *Search) Limit(ceiling int64) { s.ceiling = min(s.ceiling, ceiling) }

// Run searches until it has visited about this many entries of the matrix. It returns
// false once no cheaper solution is left.
func (s *Search) Run(work int) bool {
	for s.work = 0; s.work < work && !s.over; s.work += workPerNode {
		if !s.propagate() || s.least > s.ceiling {
			s.backtrack()
			continue
		}
		if len(s.trail) == len(s.value) {
			s.record()
		} else {
			s.decide()
		}
	}
	return !s.over
}

func (s *Search) record() {
	s.best = slices.Grow(s.best[:0], len(s.value)+1)
	for _, value := range s.value {
		s.best = append(s.best, value == 1)
	}
	s.bestCost, s.ceiling = s.least, s.least-1
	s.over = !s.costly
}

func (s *Search) decide() {
	var at int32
	if len(s.decisions) > 0 {
		at = s.decisions[len(s.decisions)-1].order
	}
	for s.value[s.order[at]] != open {
		at++
	}
	s.decisions = append(s.decisions, decision{int32(len(s.trail)), at})
	s.assign(s.order[at], int8(s.random.Below(2)))
}

// backtrack undoes the last decision, and takes the other value for granted.
func (s *Search) backtrack() {
	if len(s.decisions) == 0 {
		s.over = true
		return
	}
	last := int(s.decisions[len(s.decisions)-1].trail)
	s.decisions = s.decisions[:len(s.decisions)-1]
	decided := s.trail[last]
	other := 1 - s.value[decided]
	for _, v := range s.trail[last:s.head] {
		value := int32(s.value[v])
		for _, c := range s.columns.Line(v) {
			s.row[c.At].slack[side(c.Coef, value)] += max(c.Coef, -c.Coef)
		}
	}
	for _, v := range s.trail[last:] {
		s.least -= s.surcharge(v)
		s.value[v] = open
	}
	s.trail, s.head = s.trail[:last], last
	s.assign(decided, other)
}

// side is the slack that a term uses up by taking this value.
func side(coef, value int32) int32 { return (value ^ coef>>31) & 1 }

// surcharge is how much the value of v costs over its cheaper one.
func (s *Search) surcharge(v int32) int64 { return s.price[v]*int64(s.value[v]) - min(s.price[v], 0) }

func (s *Search) assign(v int32, value int8) {
	s.value[v] = value
	s.trail = append(s.trail, v)
	s.least += s.surcharge(v)
}

// propagate tells the rows of the new values, and reports whether all can still hold. It is a
// lean twin of the propagator of package counting, whose BenchmarkPropagators compares the two.
func (s *Search) propagate() bool {
	for s.head < len(s.trail) {
		v := s.trail[s.head]
		s.head++
		column, value, worst := s.columns.Line(v), int32(s.value[v]), int32(0)
		s.work += 2 * len(column)
		for _, c := range column {
			slack := &s.row[c.At].slack[side(c.Coef, value)]
			*slack -= max(c.Coef, -c.Coef)
			worst |= *slack
		}
		if worst < 0 {
			return false
		}
		for _, c := range column {
			if row := &s.row[c.At]; row.slack[side(c.Coef, value)] < row.reach && row.slack[0]+row.slack[1] > 0 {
				s.force(c.At)
			}
		}
	}
	return true
}

// force gives a value to each open variable of a row that has no slack for the other.
func (s *Search) force(r int32) {
	line, slack := s.rows.Line(r), s.row[r].slack
	s.work += len(line)
	for _, e := range line {
		if s.value[e.At] != open {
			continue
		}
		if size := max(e.Coef, -e.Coef); size > slack[0] {
			s.assign(e.At, int8(side(e.Coef, 1)))
		} else if size > slack[1] {
			s.assign(e.At, int8(side(e.Coef, 0)))
		}
	}
}
