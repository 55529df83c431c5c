package simplex

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"hatcheck/internal/scheduler"
)

const (
	feasibilityTolerance = 1e-7
	pivotTolerance       = 1e-7
	costTolerance        = 1e-9
	// negligible entries are rounding noise, not worth a row operation.
	negligible = 1e-12
	// pivotsPerRebuild, times the size of the basis, bounds how long rounding errors pile up.
	pivotsPerRebuild = 100
	// cellsPerYield is a fraction of a millisecond's pivoting.
	cellsPerYield = 1 << 19
)

// A dual is the dual simplex proper. Its variables are numbered as those of an LP, and its
// methods do what the LP's methods of the same names do.
type dual struct {
	columns int
	rows    [][]Entry
	cost    []float64
	// scale takes a variable to the units of the tableau, where each row's largest entry is 1.
	scale               []float64
	lower, upper, value []float64

	// basic[i] = Σ_j tableau[i][j]·nonbasic[j], and the cost is Σ_j reduced[j]·nonbasic[j].
	tableau         [][]float64
	reduced         []float64
	basic, nonbasic []int

	// blocked is the row of the tableau that showed infeasibility, and sign is +1 if
	// its variable was stuck below its range, −1 if above.
	blocked int
	sign    float64

	// watched is the variable that leaves the basis before any other, or −1.
	watched int

	candidates   []candidate
	sinceRebuild int
}

func newDual(cost []float64, rows [][]Entry) *dual {
	n, m := len(cost), len(rows)
	lp := &dual{
		columns: n, rows: rows, cost: cost, watched: -1,
		scale: make([]float64, n+m), lower: make([]float64, n+m), upper: make([]float64, n+m), value: make([]float64, n+m),
		tableau: make([][]float64, m), reduced: make([]float64, n), basic: make([]int, m), nonbasic: make([]int, n),
	}
	for v := range lp.scale {
		lp.scale[v] = 1
	}
	cells := make([]float64, m*n)
	for i, row := range rows {
		lp.tableau[i] = cells[i*n : (i+1)*n]
		for _, e := range row {
			lp.scale[n+i] = min(lp.scale[n+i], 1/math.Abs(e.Value))
		}
	}
	lp.Reset()
	return lp
}

func (lp *dual) Reset() {
	lp.resize(len(lp.rows), lp.columns)
	for i, row := range lp.rows {
		lp.basic[i] = lp.columns + i
		clear(lp.tableau[i])
		for _, e := range row {
			lp.tableau[i][e.Column] = e.Value * lp.scale[lp.columns+i]
		}
	}
	for j := range lp.nonbasic {
		lp.nonbasic[j] = j
	}
	copy(lp.reduced, lp.cost)
	clear(lp.value)
	lp.sinceRebuild = 0
}

func (lp *dual) SetBounds(variable int, lower, upper float64) {
	lp.lower[variable], lp.upper[variable] = lower*lp.scale[variable], upper*lp.scale[variable]
}

func (lp *dual) Value(variable int) float64 { return lp.value[variable] / lp.scale[variable] }

func (lp *dual) Solve(ctx context.Context, pivots int) (Status, error) {
	size := len(lp.rows) + lp.columns
	if lp.sinceRebuild > pivotsPerRebuild*size {
		lp.Reset()
	}
	for j, v := range lp.nonbasic {
		atUpper := lp.reduced[j] < -negligible || lp.reduced[j] <= negligible && lp.value[v] >= lp.upper[v]
		if atUpper {
			lp.move(j, lp.upper[v])
		} else {
			lp.move(j, lp.lower[v])
		}
	}
	yieldEvery := 1 + cellsPerYield/(1+len(lp.basic)*len(lp.nonbasic))
	for range pivots {
		i := lp.leaving()
		if i < 0 {
			return Optimal, nil
		}
		if !lp.repair(i) {
			return Infeasible, nil
		}
		if lp.sinceRebuild%yieldEvery == 0 {
			if err := scheduler.Yield(ctx); err != nil {
				return Stalled, err
			}
		}
	}
	return Stalled, nil
}

// move gives the j-th nonbasic variable a new value, and the basic ones follow.
func (lp *dual) move(j int, to float64) {
	change := to - lp.value[lp.nonbasic[j]]
	if change == 0 {
		return
	}
	lp.value[lp.nonbasic[j]] = to
	for i, v := range lp.basic {
		lp.value[v] += change * lp.tableau[i][j]
	}
}

// leaving picks the basic variable that is furthest from its range along the
// steepest edge, or −1 if all are inside.
func (lp *dual) leaving() int {
	best, steepest := -1, 0.0
	for i, v := range lp.basic {
		gap := lp.lower[v] - lp.value[v]
		if gap < 0 {
			gap = lp.value[v] - lp.upper[v]
		}
		if gap <= feasibilityTolerance {
			continue
		}
		if v == lp.watched {
			return i
		}
		if gap*gap > steepest {
			slope := gap * gap / (1 + floats.Dot(lp.tableau[i], lp.tableau[i]))
			if slope > steepest {
				best, steepest = i, slope
			}
		}
	}
	return best
}

func (lp *dual) Ray(y []float64) {
	lp.onRows(y, lp.tableau[lp.blocked], -lp.sign)
	if v := lp.basic[lp.blocked]; v >= lp.columns {
		y[v-lp.columns] = lp.sign * lp.scale[v]
	}
}

func (lp *dual) Duals(y []float64) { lp.onRows(y, lp.reduced, 1) }

func (lp *dual) onRows(y, byPosition []float64, sign float64) {
	clear(y)
	for j, v := range lp.nonbasic {
		if v >= lp.columns {
			y[v-lp.columns] = sign * byPosition[j] * lp.scale[v]
		}
	}
}
