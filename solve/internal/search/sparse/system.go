// Package sparse holds a model in the compact form that the searches for witnesses
// share, and reduces it to the orbits of a group.
//
// A System has 32-bit coefficients in one array, so that a search's inner loop stays in the
// cache. Its Quotient by a group has one variable for each orbit.
package sparse

import (
	"slices"

	"hatcheck/claim"
)

// Stride is the work of a search between two calls of scheduler.Yield, in entries visited:
// a fraction of a millisecond.
const Stride = 1 << 16

// maxWeight bounds the weight of a row, so that its sums fit 32 bits with room to spare.
const maxWeight = 1 << 28

// An Entry of a row names a variable, counted from 0. One of a column names a row.
type Entry struct{ At, Coef int32 }

// A Matrix lists its entries line by line. The zero value has no lines.
type Matrix struct {
	entries []Entry
	ends    []int32
}

// Lines counts the lines.
func (m *Matrix) Lines() int { return max(len(m.ends)-1, 0) }

// Size counts the entries.
func (m *Matrix) Size() int { return len(m.entries) }

// Line gives the entries of one line.
func (m *Matrix) Line(i int32) []Entry { return m.entries[m.ends[i]:m.ends[i+1]] }

// Add puts an entry on the line that is being written.
func (m *Matrix) Add(at, coef int32) { m.entries = append(m.entries, Entry{at, coef}) }

// EndLine completes that line.
func (m *Matrix) EndLine() {
	if len(m.ends) == 0 {
		m.ends = append(m.ends, 0)
	}
	m.ends = append(m.ends, int32(len(m.entries)))
}

// Reserve makes room in an empty matrix.
func (m *Matrix) Reserve(lines, size int) {
	m.entries, m.ends = make([]Entry, 0, size), make([]int32, 0, lines+1)
}

// Transpose lists the same entries by column.
func (m *Matrix) Transpose(columns int) Matrix {
	// Each end is counted two places on, and is moved back one as its column fills.
	entries, ends := make([]Entry, len(m.entries)), make([]int32, columns+2)
	for _, e := range m.entries {
		ends[e.At+2]++
	}
	for i := range columns {
		ends[i+2] += ends[i+1]
	}
	for i := range int32(m.Lines()) {
		for _, e := range m.Line(i) {
			entries[ends[e.At+1]] = Entry{i, e.Coef}
			ends[e.At+1]++
		}
	}
	return Matrix{entries, ends[:columns+1]}
}

// A System says that each row sums to at least its Bound or, if Equal, to just that.
type System struct {
	Rows  Matrix
	Bound []int32
	Equal []bool
	// Cost has an element for each variable.
	Cost []int64
}

// Fits reports whether the model's coefficients are small enough for a System.
func Fits(m *claim.Model) bool {
	for _, row := range m.Rows {
		if row.Weight() > maxWeight {
			return false
		}
	}
	return true
}

// Of converts a model that Fits.
func Of(m *claim.Model) *System {
	s, size := &System{Cost: make([]int64, m.Vars)}, 0
	for _, row := range m.Rows {
		size += len(row.Terms)
	}
	s.Rows.Reserve(len(m.Rows), size)
	s.Bound, s.Equal = make([]int32, 0, len(m.Rows)), make([]bool, 0, len(m.Rows))
	for _, row := range m.Rows {
		for _, t := range row.Terms {
			s.Rows.Add(int32(t.Var-1), int32(t.Coef))
		}
		s.EndRow(int32(row.Bound), row.Equal)
	}
	for _, t := range m.Cost {
		s.Cost[t.Var-1] = t.Coef
	}
	return s
}

// EndRow completes the row whose entries have been added to Rows.
func (s *System) EndRow(bound int32, equal bool) {
	s.Rows.EndLine()
	s.Bound = append(s.Bound, bound)
	s.Equal = append(s.Equal, equal)
}

// Vars counts the variables.
func (s *System) Vars() int { return len(s.Cost) }

// HasCost reports whether any variable has a cost.
func (s *System) HasCost() bool {
	return slices.ContainsFunc(s.Cost, func(cost int64) bool { return cost != 0 })
}

// Affordable leaves out of the rows each variable that alone costs more than the budget, so that it is
// always 0. It is the system itself if there is no such variable, or if a negative cost could make up for one.
func (s *System) Affordable(budget int64) *System {
	if len(s.Cost) == 0 || slices.Max(s.Cost) <= budget || slices.Min(s.Cost) < 0 {
		return s
	}
	kept := &System{Cost: s.Cost}
	for r, bound := range s.Bound {
		for _, e := range s.Rows.Line(int32(r)) {
			if s.Cost[e.At] <= budget {
				kept.Rows.Add(e.At, e.Coef)
			}
		}
		kept.EndRow(bound, s.Equal[r])
	}
	return kept
}

// Rigid reports whether there are equalities and no cost.
func (s *System) Rigid() bool { return slices.Contains(s.Equal, true) && !s.HasCost() }

// Model converts the rows back, and adds one that keeps the cost within the ceiling.
func (s *System) Model(ceiling int64) *claim.Model {
	m := &claim.Model{Vars: s.Vars()}
	for r, bound := range s.Bound {
		var terms []claim.Term
		for _, e := range s.Rows.Line(int32(r)) {
			terms = append(terms, claim.Term{Coef: int64(e.Coef), Var: claim.Var(e.At + 1)})
		}
		m.Rows = append(m.Rows, claim.Row{Terms: claim.Collect(terms), Equal: s.Equal[r], Bound: int64(bound)})
	}
	cost := make([]claim.Term, s.Vars())
	for v, price := range s.Cost {
		cost[v] = claim.Term{Coef: price, Var: claim.Var(v + 1)}
	}
	m.Rows = append(m.Rows, claim.AtMost(cost, ceiling))
	return m
}
