package bnb

import (
	"context"
	"math"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

const (
	// maxKnapsackWeight keeps the sums that prove a row's cut within 64 bits.
	maxKnapsackWeight = 1 << 34
	// maxDivisors bounds the divisors that are tried on one row, and the complements after them.
	maxDivisors = 12
)

// A knapsack is one side of a row, Σ coef·literal ≥ bound. Each literal is the variable or
// its complement, so a coefficient may have either sign.
type knapsack struct {
	items []item
	bound int64
}

type item struct {
	literal claim.Lit
	coef    int64
	// value is that of the literal at the point.
	value float64
}

// knapsackCuts finds the mixed-integer rounding of each weighted row that cuts deepest
// (Marchand and Wolsey's c-MIR). These include the usual lifted cover inequalities, or rows
// about as strong, and unlike those each has a proof of five steps.
func knapsackCuts(ctx context.Context, model *claim.Model, at point) (cuts []cut, err error) {
	for i, row := range model.Rows {
		weighted := slices.ContainsFunc(row.Terms, func(t claim.Term) bool { return abs(t.Coef) > 1 })
		if !weighted || row.Weight() > maxKnapsackWeight {
			continue
		}
		if err := scheduler.Yield(ctx); err != nil {
			return nil, err
		}
		for sign := int64(1); sign == 1 || sign == -1 && row.Equal; sign -= 2 {
			k := knapsackOf(row, sign, at)
			if divisor := k.deepest(); divisor > 0 {
				cuts = append(cuts, k.cut(i, sign, divisor))
			}
		}
	}
	return cuts, nil
}

// knapsackOf states sign times a row in the literals that are nearer to 0 at the point.
func knapsackOf(row claim.Row, sign int64, at point) *knapsack {
	k := &knapsack{bound: sign * row.Bound}
	for i, t := range row.Terms {
		k.items = append(k.items, item{t.Var.Lit(), sign * t.Coef, at.value(t.Var)})
		if at.value(t.Var) > 0.5 {
			k.complement(i)
		}
	}
	return k
}

func (k *knapsack) complement(i int) {
	it := &k.items[i]
	k.bound -= it.coef
	*it = item{-it.literal, -it.coef, 1 - it.value}
}

// deepest chooses a divisor among the coefficients of the fractional variables, and then which
// of those to complement. It is 0 if no choice cuts the point off.
func (k *knapsack) deepest() (best int64) {
	var fractional []int
	for i, it := range k.items {
		if it.value > integrality && len(fractional) < maxDivisors {
			fractional = append(fractional, i)
		}
	}
	deepest := math.Inf(-1)
	try := func(divisor int64) bool {
		depth := k.depth(divisor)
		if depth <= deepest {
			return false
		}
		best, deepest = divisor, depth
		return true
	}
	for _, i := range fractional {
		try(abs(k.items[i].coef))
	}
	if best == 0 {
		return 0
	}
	for divisor, halvings := best/2, 0; divisor > 1 && halvings < 3; divisor, halvings = divisor/2, halvings+1 {
		try(divisor)
	}
	for _, i := range fractional {
		k.complement(i)
		if !try(best) {
			k.complement(i)
		}
	}
	if deepest < violation {
		return 0
	}
	return best
}

// A rounding is the mixed-integer rounding function for one bound and divisor.
type rounding struct {
	divisor int64
	// The bound is divisor·(quotient − 1) + rest, with rest from 1 to the divisor.
	quotient, rest int64
}

func (k *knapsack) rounding(divisor int64) rounding {
	quotient := ceilDiv(k.bound, divisor)
	return rounding{divisor, quotient, k.bound - divisor*(quotient-1)}
}

// split gives a coefficient's part in the integer form on which the proof branches, and what
// is left over. In the cut the coefficient is rest·whole + over.
func (r rounding) split(coef int64) (whole, over int64) {
	over = mod(coef, r.divisor)
	if over >= r.rest {
		return ceilDiv(coef, r.divisor), 0
	}
	return (coef - over) / r.divisor, over
}

// depth is the distance by which the rounding cuts the point off.
func (k *knapsack) depth(divisor int64) float64 {
	r := k.rounding(divisor)
	lack, norm := float64(r.rest*r.quotient), 0.0
	for _, it := range k.items {
		whole, over := r.split(it.coef)
		coef := float64(r.rest*whole + over)
		lack -= coef * it.value
		norm += coef * coef
	}
	return lack / math.Sqrt(max(norm, 1))
}

// cut rounds the knapsack, which is sign times a base row. With P the integer form and S ≥ 0
// what is left over, the row gives divisor·P + S ≥ bound, and the cut is rest·P + S ≥
// rest·quotient. That is plain if P ≥ quotient, and otherwise it follows from the row.
func (k *knapsack) cut(row int, sign, divisor int64) cut {
	r := k.rounding(divisor)
	form := k.row(r.quotient, func(coef int64) int64 {
		whole, _ := r.split(coef)
		return whole
	})
	rounded := k.row(r.rest*r.quotient, func(coef int64) int64 {
		whole, over := r.split(coef)
		return r.rest*whole + over
	})
	return cut{rounded, func(p *proof) claim.ID {
		given := claim.Part{Times: sign, Fact: p.rowFact(row)}
		denied := p.Assume(claim.AtMost(rounded.Terms, rounded.Bound-1))
		high := p.Assume(form)
		low := p.Close(high, p.Sum([]claim.Part{{Times: 1, Fact: denied}, {Times: r.rest, Fact: high}}, 1))
		parts := []claim.Part{{Times: 1, Fact: denied}, given}
		if r.rest < divisor {
			parts = append(parts, claim.Part{Times: divisor - r.rest, Fact: low})
		}
		return p.Close(denied, p.Sum(parts, 1))
	}}
}

// row is Σ image(coef)·literal ≥ bound, in the variables.
func (k *knapsack) row(bound int64, image func(coef int64) int64) claim.Row {
	var terms []claim.Term
	for _, it := range k.items {
		coef := image(it.coef)
		if it.literal < 0 {
			coef, bound = -coef, bound-coef
		}
		terms = append(terms, claim.Term{Coef: coef, Var: it.literal.Var()})
	}
	return claim.AtLeast(terms, bound)
}
