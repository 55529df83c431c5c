// Package simplex is a dense dual simplex for small linear programs in which every
// variable and every row has two finite bounds.
//
// With such bounds any basis is dual feasible once each nonbasic variable sits at
// the right end of its range. So after any change of bounds, in either direction,
// Solve goes on from the last basis, which is what branch and bound needs. The
// results are floating point: the caller must confirm them exactly.
package simplex

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"hatcheck/internal/scheduler"
)

// An Entry is a coefficient of a row.
type Entry struct {
	Column int
	Value  float64
}

// A Status is the outcome of Solve.
type Status int

// The outcomes. Stalled is numerical trouble, and says nothing of the program.
const (
	Optimal Status = iota
	Infeasible
	Stalled
)

// An LP minimises a cost over columns x and row activities s = A·x, all between bounds.
// With n columns, variable j is column j, and variable n+i is the activity of row i.
//
// Its equations are solved once, for as many columns as they determine, and the simplex
// runs on the columns left free. On a subcube level those are half of all, or far fewer.
type LP struct {
	// solved states its basic variables in terms of the equations' activities and the free columns.
	solved *dual
	// free has a row for each of those basic variables, less its offset: the part that the equations give it.
	free    *dual
	offsets []float64
	// inFree holds each variable's number in free, or −1 for the activity of an equation.
	inFree []int
	// stale is set when an equation's activity has changed since the offsets were computed.
	stale   bool
	scratch []float64
}

const (
	// smallestEliminated is the least entry for which an equation is solved. A smaller one is
	// the noise of an equation that repeats others.
	smallestEliminated = 1e-6
	// eliminationNoise is the size up to which an entry that is left counts as zero.
	eliminationNoise = 1e-9
	// pivotsPerVariable bounds a Solve. One that takes more is cycling.
	pivotsPerVariable = 20
)

// New sets up a program whose bounds are all zero. The rows listed as equations must
// always be given two equal bounds.
func New(ctx context.Context, cost []float64, rows [][]Entry, equations []int) (*LP, error) {
	solved := newDual(cost, rows)
	for _, i := range equations {
		if err := scheduler.Yield(ctx); err != nil {
			return nil, err
		}
		best, largest := -1, smallestEliminated
		for j, entry := range solved.tableau[i] {
			if solved.nonbasic[j] < len(cost) && math.Abs(entry) > largest {
				best, largest = j, math.Abs(entry)
			}
		}
		if best >= 0 {
			solved.pivot(i, best)
		}
	}
	lp := &LP{solved: solved, offsets: make([]float64, len(rows)), inFree: make([]int, len(cost)+len(rows)), scratch: make([]float64, len(cost)+len(rows))}
	var freeCost []float64
	for j, v := range solved.nonbasic {
		lp.inFree[v] = -1
		if v < len(cost) {
			lp.inFree[v] = len(freeCost)
			freeCost = append(freeCost, solved.reduced[j])
		}
	}
	freeRows := make([][]Entry, len(rows))
	for i, row := range solved.tableau {
		if err := scheduler.Yield(ctx); err != nil {
			return nil, err
		}
		lp.inFree[solved.basic[i]] = len(freeCost) + i
		for j, entry := range row {
			if v := solved.nonbasic[j]; v < len(cost) && math.Abs(entry) > eliminationNoise {
				freeRows[i] = append(freeRows[i], Entry{lp.inFree[v], entry})
			}
		}
	}
	lp.free = newDual(freeCost, freeRows)
	return lp, nil
}

// Reset returns to the first basis, and so forgets the rounding errors since.
func (lp *LP) Reset() { lp.free.Reset() }

// SetBounds changes the range of a variable.
func (lp *LP) SetBounds(variable int, lower, upper float64) {
	lp.solved.SetBounds(variable, lower, upper)
	if lp.inFree[variable] < 0 {
		lp.stale = true
	} else {
		lp.pass(variable)
	}
}

func (lp *LP) pass(variable int) {
	offset := lp.offset(variable)
	lp.free.SetBounds(lp.inFree[variable], lp.solved.lower[variable]-offset, lp.solved.upper[variable]-offset)
}

func (lp *LP) offset(variable int) float64 {
	if row := lp.inFree[variable] - lp.free.columns; row >= 0 {
		return lp.offsets[row]
	}
	return 0
}

// Value is a variable's value at the basis that Solve last reached.
func (lp *LP) Value(variable int) float64 {
	if lp.inFree[variable] < 0 {
		return lp.solved.lower[variable] / lp.solved.scale[variable]
	}
	return (lp.free.Value(lp.inFree[variable]) + lp.offset(variable)) / lp.solved.scale[variable]
}

// Solve pivots until the basis is optimal or a row shows that none is feasible.
func (lp *LP) Solve(ctx context.Context) (Status, error) {
	return lp.SolveWithin(ctx, pivotsPerVariable*(len(lp.inFree)+5))
}

// SolveWithin is Solve, but is Stalled after so many pivots. The cost of the values is then
// below the optimum.
func (lp *LP) SolveWithin(ctx context.Context, pivots int) (Status, error) {
	if lp.stale {
		activities := lp.scratch[:lp.solved.columns]
		for j, v := range lp.solved.nonbasic {
			activities[j] = 0
			if lp.inFree[v] < 0 {
				activities[j] = lp.solved.lower[v]
			}
		}
		for i, v := range lp.solved.basic {
			lp.offsets[i] = floats.Dot(lp.solved.tableau[i], activities)
			lp.pass(v)
		}
		lp.stale = false
	}
	return lp.free.Solve(ctx, pivots)
}

// Watch names a row that bounds the cost. As the cost only rises, that row shows infeasibility
// as soon as it is violated, so it is looked at first.
func (lp *LP) Watch(row int) { lp.free.watched = lp.inFree[lp.solved.columns+row] }

// Ray gives, after Infeasible, multipliers y of the rows such that Σ y_i·s_i is
// greater at all allowed activities than Σ y_i·A_i·x is at any allowed columns.
func (lp *LP) Ray(y []float64) {
	nonbasic, basic := lp.scratch[:lp.solved.columns], lp.scratch[lp.solved.columns:]
	clear(nonbasic)
	lp.free.Ray(basic)
	lp.restore(y, nonbasic, basic)
}

// Duals gives, after Optimal, the multipliers of the rows that prove the optimum.
func (lp *LP) Duals(y []float64) {
	nonbasic, basic := lp.scratch[:lp.solved.columns], lp.scratch[lp.solved.columns:]
	copy(nonbasic, lp.solved.reduced)
	lp.free.Duals(basic)
	lp.restore(y, nonbasic, basic)
}

// restore turns multiples of the solved rows into multiples of the original ones.
func (lp *LP) restore(y, nonbasic, basic []float64) {
	for i, times := range basic {
		if math.Abs(times) > negligible {
			floats.AddScaled(nonbasic, -times, lp.solved.tableau[i])
		}
	}
	lp.solved.onRows(y, nonbasic, 1)
	for i, v := range lp.solved.basic {
		if v >= lp.solved.columns {
			y[v-lp.solved.columns] = basic[i] * lp.solved.scale[v]
		}
	}
}
