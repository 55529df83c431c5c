package bnb

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

// maxParityCells bounds the matrix of the elimination, in bits.
const maxParityCells = 1 << 26

// A parity is a sum of rows modulo 2.
type parity struct {
	// odd marks the fractional variables with odd coefficients, and rows those in the sum.
	odd, rows big.Int
	// oddBound is the parity of the bound, once the variables at 1 are moved over to it.
	oddBound bool
	// slack is that of the first row, at the point.
	slack float64
}

func (p *parity) add(other *parity) {
	p.odd.Xor(&p.odd, &other.odd)
	p.rows.Xor(&p.rows, &other.rows)
	p.oddBound = p.oddBound != other.oddBound
}

// parityCuts finds {0,½}-cuts: sums of nearly tight rows with even coefficients and an odd
// bound, halved and rounded. Edmonds's odd-set inequalities for matchings are of this kind.
// Gaussian elimination modulo 2 clears the variables, the most fractional first.
func parityCuts(ctx context.Context, model *claim.Model, at point) (cuts []cut, err error) {
	var fractional []claim.Var
	for v := claim.Var(1); int(v) <= model.Vars; v++ {
		if at.fractional(v) {
			fractional = append(fractional, v)
		}
	}
	if len(model.Rows)*(len(fractional)+len(model.Rows)) > maxParityCells {
		return nil, nil
	}
	distance := func(v claim.Var) float64 { return min(at.value(v), 1-at.value(v)) }
	slices.SortStableFunc(fractional, func(u, v claim.Var) int { return cmp.Compare(distance(v), distance(u)) })
	sums := parities(model, at, fractional)
	for bit := range fractional {
		if err := scheduler.Yield(ctx); err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(sums, func(p *parity) bool { return p.odd.Bit(bit) == 1 }); i >= 0 {
			pivot := sums[i]
			sums = slices.Delete(sums, i, i+1)
			for _, p := range sums[i:] {
				if p.odd.Bit(bit) == 1 {
					p.add(pivot)
				}
			}
		}
	}
	for _, p := range sums {
		if !p.oddBound {
			continue
		}
		var multiples []claim.Part
		for row := range p.rows.BitLen() {
			if p.rows.Bit(row) == 1 {
				multiples = append(multiples, claim.Part{Times: 1, Fact: claim.RowID(row)})
			}
		}
		if c := round(combine(model, multiples), multiples, 2, at); -at.slack(c.row) > violation {
			cuts = append(cuts, c)
		}
	}
	return cuts, nil
}

// parities lists the rows that are tight enough to be part of a violated cut, tightest first.
func parities(model *claim.Model, at point, fractional []claim.Var) (sums []*parity) {
	bitOf := map[claim.Var]int{}
	for bit, v := range fractional {
		bitOf[v] = bit
	}
	for i, row := range model.Rows {
		p := &parity{oddBound: row.Bound%2 != 0, slack: at.slack(row)}
		if p.slack > 1-2*violation {
			continue
		}
		p.rows.SetBit(&p.rows, i, 1)
		for _, t := range row.Terms {
			if bit, isFractional := bitOf[t.Var]; isFractional {
				p.odd.SetBit(&p.odd, bit, uint(t.Coef&1))
			} else if at.value(t.Var) > 0.5 && t.Coef%2 != 0 {
				p.oddBound = !p.oddBound
			}
		}
		sums = append(sums, p)
	}
	slices.SortStableFunc(sums, func(p, q *parity) int { return cmp.Compare(p.slack, q.slack) })
	return sums
}
