package bnb

import (
	"context"
	"errors"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

// These bound rows times columns, since the tableau is dense. A subcube level may be
// larger than a whole model, because the search comes to it seldom and with little freedom.
const (
	maxWhole   = 1 << 22
	maxSubcube = 1 << 24
)

// rowsPerYield is about a millisecond's work.
const rowsPerYield = 1 << 10

var errTooLarge = errors.New("the linear program is too large")

// A quotient is a system with its variables and its rows in classes, such that the
// sum of each class of rows has one coefficient on each class of variables. The LP
// over those sums, with one column for the number of ones in each class, has the same
// optimum as the whole (Grohe, Kersting, Mladenov and Selman's colour refinement). It
// is at least as small as the quotient by any group, and needs no symmetry step.
type quotient struct {
	columns [][]claim.Var
	// columnOf holds the class of variable v at index v−1.
	columnOf []int32
	// sums holds the indices of the rows in each class.
	sums [][]int
}

// refine finds the coarsest quotient in which variables of different colours or
// costs stay apart. A collision of hashes could only give a proof that is rejected.
func refine(ctx context.Context, s *system, colour func(variable int) uint64, maxCells int) (*quotient, error) {
	vars, rows := make([]uint64, s.model.Vars), make([]uint64, len(s.rows))
	for v := range vars {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		vars[v] = colour(v)
		if s.heavy { // no rows may be added up
			vars[v] = distinct(v)
		}
	}
	for _, t := range s.model.Cost {
		vars[t.Var-1] = mix(vars[t.Var-1], t.Coef)
	}
	columnOf, columns := classify(ctx, vars)
	for {
		for i, row := range s.rows {
			if i%rowsPerYield == 0 {
				if err := scheduler.Yield(ctx); err != nil {
					return nil, err
				}
			}
			rows[i] = mix(0, row.Bound)
			if s.heavy {
				rows[i] = distinct(i)
			}
			if row.Equal {
				rows[i]++
			}
			for _, t := range row.Terms {
				rows[i] += mix(mix(1, int64(columnOf[t.Var-1])), t.Coef)
			}
			for _, t := range row.Terms {
				vars[t.Var-1] += mix(rows[i], t.Coef)
			}
		}
		sumOf, sums := classify(ctx, rows)
		before := columns
		columnOf, columns = classify(ctx, vars)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if columns*(sums+1) > maxCells {
			return nil, errTooLarge
		}
		if columns == before {
			return newQuotient(columnOf, columns, sumOf, sums), nil
		}
	}
}

// plain gives all variables one colour, and distinct gives each its own.
func plain(int) uint64             { return 0 }
func distinct(variable int) uint64 { return mix(0, int64(variable)) }

func mix(hash uint64, n int64) uint64 {
	hash = ((hash+1)*0x9e3779b97f4a7c15 ^ uint64(n)) * 0xbf58476d1ce4e5b9
	hash = (hash ^ hash>>31) * 0x94d049bb133111eb
	return hash ^ hash>>29
}

// classify numbers the distinct hashes in order of appearance. It breaks off when ctx ends.
func classify(ctx context.Context, hashes []uint64) (classOf []int32, classes int) {
	numbers := map[uint64]int32{}
	classOf = make([]int32, len(hashes))
	for i, hash := range hashes {
		if ctx.Err() != nil {
			break
		}
		class, seen := numbers[hash]
		if !seen {
			class = int32(len(numbers))
			numbers[hash] = class
		}
		classOf[i] = class
	}
	return classOf, len(numbers)
}

func newQuotient(columnOf []int32, columns int, sumOf []int32, sums int) *quotient {
	q := &quotient{columns: make([][]claim.Var, columns), columnOf: columnOf, sums: make([][]int, sums)}
	for v, column := range columnOf {
		q.columns[column] = append(q.columns[column], claim.Var(v+1))
	}
	for row, sum := range sumOf {
		q.sums[sum] = append(q.sums[sum], row)
	}
	return q
}

// project states a sum of terms, alike within each class, on the columns. It reads
// each coefficient off the first variable of its class.
func (q *quotient) project(sums ...[]claim.Term) []entry {
	var onFirsts []claim.Term
	for _, terms := range sums {
		for _, t := range terms {
			if q.columns[q.columnOf[t.Var-1]][0] == t.Var {
				onFirsts = append(onFirsts, t)
			}
		}
	}
	var entries []entry
	for _, t := range claim.Collect(onFirsts) {
		entries = append(entries, entry{int(q.columnOf[t.Var-1]), t.Coef})
	}
	return entries
}

// count is the number of ones in a column, as a sum of terms, times sign.
func (q *quotient) count(column int, sign int64) []claim.Term {
	terms := make([]claim.Term, len(q.columns[column]))
	for i, v := range q.columns[column] {
		terms[i] = claim.Term{Coef: sign, Var: v}
	}
	return terms
}
