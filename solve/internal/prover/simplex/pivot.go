package simplex

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A candidate is a nonbasic variable that can move the leaving one towards its range.
type candidate struct {
	position int
	// size is that of its entry in the leaving row, and ratio is the cost of a unit of repair.
	size, ratio float64
	// reach is how much it repairs by going to its other bound.
	reach float64
}

// repair takes the i-th basic variable to its nearer bound and out of the basis, or
// reports that nothing can. It uses the long-step ratio test: cheap variables that
// do not reach far enough just go to their other bound.
func (lp *dual) repair(i int) bool {
	leaving := lp.basic[i]
	target, sign := lp.lower[leaving], 1.0
	if lp.value[leaving] > target {
		target, sign = lp.upper[leaving], -1
	}
	gap := sign * (target - lp.value[leaving])
	candidates, reach := lp.candidates[:0], 0.0
	for j, entry := range lp.tableau[i] {
		v, size := lp.nonbasic[j], math.Abs(entry)
		width := lp.upper[v] - lp.lower[v]
		if size > pivotTolerance && width > 0 && (sign*entry > 0) == (lp.value[v] == lp.lower[v]) {
			candidates = append(candidates, candidate{j, size, math.Abs(lp.reduced[j]) / size, size * width})
			reach += size * width
		}
	}
	lp.candidates = candidates
	if reach < gap-feasibilityTolerance || len(candidates) == 0 {
		lp.blocked, lp.sign = i, sign
		return false
	}
	for flips := 0; ; flips++ {
		if flips == flipsBeforeSorting {
			candidates, gap = lp.flipInOrder(candidates, gap)
		}
		k := cheapest(candidates)
		c := candidates[k]
		v := lp.nonbasic[c.position]
		gap -= c.reach
		if gap <= feasibilityTolerance || len(candidates) == 1 {
			lp.move(c.position, lp.value[v]+(target-lp.value[leaving])/lp.tableau[i][c.position])
			lp.value[leaving] = target
			lp.pivot(i, c.position)
			return true
		}
		lp.flip(c.position)
		candidates[k] = candidates[len(candidates)-1]
		candidates = candidates[:len(candidates)-1]
	}
}

// flipsBeforeSorting is how often the cheapest candidate is found by a scan. Most steps flip
// a few, but one on a knapsack flips half its items, and scans would take quadratic time.
const flipsBeforeSorting = 32

// flipInOrder flips the cheapest candidates for as long as part of the gap stays open, and
// returns the others, of which there is at least one.
func (lp *dual) flipInOrder(candidates []candidate, gap float64) (left []candidate, open float64) {
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.ratio, b.ratio) })
	for len(candidates) > 1 && gap-candidates[0].reach > feasibilityTolerance {
		lp.flip(candidates[0].position)
		gap -= candidates[0].reach
		candidates = candidates[1:]
	}
	return candidates, gap
}

// flip takes the j-th nonbasic variable to its other bound.
func (lp *dual) flip(j int) {
	if v := lp.nonbasic[j]; lp.value[v] == lp.lower[v] {
		lp.move(j, lp.upper[v])
	} else {
		lp.move(j, lp.lower[v])
	}
}

// cheapest finds the least ratio and, by Harris's rule, prefers a large entry among
// those that are nearly as low, since small pivots magnify rounding errors.
func cheapest(candidates []candidate) (best int) {
	limit := math.Inf(1)
	for _, c := range candidates {
		if c.ratio < limit {
			limit = min(limit, c.ratio+costTolerance/c.size)
		}
	}
	largest := 0.0
	for k, c := range candidates {
		if c.ratio <= limit && c.size > largest {
			best, largest = k, c.size
		}
	}
	return best
}

// pivot exchanges the i-th basic variable with the j-th nonbasic one.
func (lp *dual) pivot(i, j int) {
	solved := lp.tableau[i]
	inverse := 1 / solved[j]
	floats.Scale(-inverse, solved)
	solved[j] = inverse
	substitute := func(row []float64) {
		entry := row[j]
		row[j] = 0
		if math.Abs(entry) > negligible {
			floats.AddScaled(row, entry, solved)
		}
	}
	for k, row := range lp.tableau {
		if k != i {
			substitute(row)
		}
	}
	substitute(lp.reduced)
	lp.basic[i], lp.nonbasic[j] = lp.nonbasic[j], lp.basic[i]
	lp.sinceRebuild++
}
