package exact

import (
	"context"
	"slices"

	"hatcheck/internal/scheduler"
	"hatcheck/solve/internal/search/sparse"
)

const (
	// prime is the modulus of the elimination. A row whose coefficients add up to less
	// than that holds modulo prime only if it holds exactly, so no fraction is needed.
	prime = 1<<31 - 1
	// maxCoef bounds the coefficients of a reduced row that is worth keeping.
	maxCoef = 1 << 12
	// maxReduced bounds the variables, since the elimination is dense.
	maxReduced = 4096
)

// An echelon holds equalities in reduced row echelon form. Its columns are the
// variables in the order of branching, after one for the constant, and each row is
// solved for its last column. So a variable is settled as early as can be.
type echelon struct {
	// rows[c] gives column c as a combination of the free columns before it, or is nil.
	rows   [][]uint32
	pivots []int32
}

// reduce adds to rows the reduced form of the system's equalities, as far as its
// coefficients are small. It reports false if the equalities contradict each other.
func reduce(ctx context.Context, system *sparse.System, order []int32, rows *sparse.System) (bool, error) {
	column := make([]int32, len(order))
	for i, v := range order {
		column[v] = int32(i + 1)
	}
	type equality struct{ row, last int32 }
	var equalities []equality
	for r, equal := range system.Equal {
		if equal {
			next := equality{row: int32(r)}
			for _, e := range system.Rows.Line(next.row) {
				next.last = max(next.last, column[e.At])
			}
			equalities = append(equalities, next)
		}
	}
	slices.SortStableFunc(equalities, func(a, b equality) int { return int(a.last - b.last) })
	form, sum := echelon{rows: make([][]uint32, len(order)+1)}, make([]uint64, len(order)+1)
	free := []int32{0} // the columns so far that have no row
	for _, next := range equalities {
		if err := scheduler.Yield(ctx); err != nil {
			return false, err
		}
		for c := int32(len(free) + len(form.pivots)); c <= next.last; c++ {
			free = append(free, c)
		}
		sum[0] = residue(-system.Bound[next.row])
		for _, e := range system.Rows.Line(next.row) {
			coef, solved := residue(e.Coef), form.rows[column[e.At]]
			if solved == nil {
				sum[column[e.At]] += coef
			}
			for _, c := range free {
				if int(c) >= len(solved) {
					break
				}
				sum[c] += fold(coef * uint64(solved[c]))
			}
		}
		var ok bool
		free, ok = form.include(sum, free)
		if !ok {
			return false, nil
		}
	}
	for _, pivot := range form.pivots {
		form.state(pivot, free, order, rows)
	}
	return true, nil
}

// include adds the equality that sum, on the free columns, is zero. It clears sum.
func (f *echelon) include(sum []uint64, free []int32) (stillFree []int32, consistent bool) {
	var support []int32
	for _, c := range free {
		sum[c] %= prime
		if sum[c] != 0 {
			support = append(support, c)
		}
	}
	if len(support) == 0 {
		return free, true
	}
	pivot, support := support[len(support)-1], support[:len(support)-1]
	if pivot == 0 {
		return free, false
	}
	row, scale := make([]uint32, pivot), prime-invert(sum[pivot])
	for _, c := range support {
		row[c], sum[c] = uint32(sum[c]*scale%prime), 0
	}
	sum[pivot] = 0
	for _, other := range f.pivots {
		if earlier := f.rows[other]; other > pivot && earlier[pivot] != 0 {
			times := uint64(earlier[pivot])
			for _, c := range support {
				earlier[c] = uint32((uint64(earlier[c]) + times*uint64(row[c])) % prime)
			}
		}
	}
	f.rows[pivot] = row
	f.pivots = append(f.pivots, pivot)
	at, _ := slices.BinarySearch(free, pivot)
	return slices.Delete(free, at, at+1), true
}

// state adds the row of one pivot in small whole numbers, if a multiple of it has such.
func (f *echelon) state(pivot int32, free, order []int32, rows *sparse.System) {
	end, _ := slices.BinarySearch(free, pivot)
	row, times := f.rows[pivot], uint64(1)
	for _, c := range free[:end] {
		times *= denominator(uint64(row[c]) * times % prime)
		if times > maxCoef {
			return
		}
	}
	for _, c := range free[:end] {
		if coef := centred(uint64(row[c]) * times); max(coef, -coef) > maxCoef {
			return
		}
	}
	for _, c := range free[1:end] {
		if row[c] != 0 {
			rows.Rows.Add(order[c-1], centred(uint64(row[c])*times))
		}
	}
	rows.Rows.Add(order[pivot-1], -int32(times))
	rows.EndRow(-centred(uint64(row[0])*times), true)
}

func residue(n int32) uint64 { return uint64((int64(n) + prime) % prime) }

// fold shrinks a product to 32 bits without changing its residue.
func fold(n uint64) uint64 { return n&prime + n>>31 }

// centred gives the residue that is nearest to zero.
func centred(n uint64) int32 {
	n %= prime
	if n > prime/2 {
		return int32(n) - prime
	}
	return int32(n)
}

// euclid runs the algorithm on prime and n until the remainder is at most limit, and
// gives the multiplier that takes n to that remainder.
func euclid(n uint64, limit uint32) int64 {
	a, b, s, t := uint32(prime), uint32(n), int64(0), int64(1)
	for b > limit {
		a, b, s, t = b, a%b, t, s-int64(a/b)*t
	}
	return t
}

func invert(n uint64) uint64 { return uint64(euclid(n, 1)+prime) % prime }

// denominator is that of the fraction with a small numerator whose residue is n.
func denominator(n uint64) uint64 {
	t := euclid(min(n, prime-n), maxCoef)
	return uint64(max(t, -t))
}
