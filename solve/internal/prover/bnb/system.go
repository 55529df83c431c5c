package bnb

import (
	"slices"

	"hatcheck/claim"
)

// A system is a model's rows followed by the cuts derived from them.
type system struct {
	model *claim.Model
	rows  []claim.Row
	// cuts[i] derives rows[len(model.Rows)+i].
	cuts []cut
}

// A cut is a Chvátal–Gomory step, and the row that it gives.
type cut struct {
	row claim.Row
	// multiples are of the model's rows. The axioms make every coefficient a
	// multiple of the divisor.
	multiples []claim.Part
	axioms    []claim.Part
	divisor   int64
}

func newSystem(model *claim.Model, cuts []cut) *system {
	s := &system{model: model, rows: slices.Clip(model.Rows), cuts: cuts}
	for _, c := range cuts {
		s.rows = append(s.rows, c.row)
	}
	return s
}

// combine adds up multiples of the model's rows.
func combine(model *claim.Model, multiples []claim.Part) claim.Row {
	var sum claim.Row
	for _, m := range multiples {
		row := model.Rows[m.Fact-claim.RowID(0)]
		for _, t := range row.Terms {
			sum.Terms = append(sum.Terms, claim.Term{Coef: m.Times * t.Coef, Var: t.Var})
		}
		sum.Bound += m.Times * row.Bound
	}
	sum.Terms = claim.Collect(sum.Terms)
	return sum
}

// round divides the sum of the multiples. Each coefficient is first raised or
// lowered to a multiple of the divisor, whichever loses less at the point.
func round(sum claim.Row, multiples []claim.Part, divisor int64, at point) cut {
	c := cut{multiples: multiples, divisor: divisor}
	bound := sum.Bound
	for _, t := range sum.Terms {
		over := mod(t.Coef, divisor)
		switch x := at.value(t.Var); {
		case over == 0:
		case float64(divisor-over)*x <= float64(over)*(1-x):
			c.axioms = append(c.axioms, claim.Part{Times: divisor - over, Lit: t.Var.Lit()})
			t.Coef += divisor - over
		default:
			c.axioms = append(c.axioms, claim.Part{Times: over, Lit: -t.Var.Lit()})
			t.Coef -= over
			bound -= over
		}
		if t.Coef != 0 {
			c.row.Terms = append(c.row.Terms, claim.Term{Coef: t.Coef / divisor, Var: t.Var})
		}
	}
	c.row.Bound = (bound + mod(-bound, divisor)) / divisor
	return c
}

func mod(a, b int64) int64 { return (a%b + b) % b }

// A point is a fractional solution, with variable v at index v−1.
type point []float64

func (p point) value(v claim.Var) float64 { return p[v-1] }

// slack is by how much the point exceeds the row's bound.
func (p point) slack(row claim.Row) float64 {
	sum := -float64(row.Bound)
	for _, t := range row.Terms {
		sum += float64(t.Coef) * p.value(t.Var)
	}
	return sum
}
