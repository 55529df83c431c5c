package bnb

import (
	"slices"

	"hatcheck/claim"
)

// A system holds the rows that a search works with, each with its derivation from the model.
type system struct {
	model *claim.Model
	// base is the model as the search reads it: the same solutions, in rows that may be tighter.
	// Cuts are derived from its rows, which are the system's first.
	base *claim.Model
	rows []claim.Row
	// derivations holds that of each row.
	derivations []derivation
	// heavy is set if sums of the rows could overflow.
	heavy bool
}

// A derivation writes the steps that prove a row, and returns its fact.
type derivation func(*proof) claim.ID

// A cut is a row that all solutions meet.
type cut struct {
	row    claim.Row
	derive derivation
}

// maxLightWeight is the weight of a model up to which sums of its rows leave room in 64 bits
// for multipliers.
const maxLightWeight = 1 << 44

// newSystem has the model's rows, as they are.
func newSystem(model *claim.Model) *system {
	s := &system{model: model, base: model, rows: slices.Clip(model.Rows), derivations: make([]derivation, len(model.Rows))}
	weight := claim.Row{Terms: model.Cost}.Weight()
	for i := 0; i < len(model.Rows) && weight <= maxLightWeight; i++ {
		weight += model.Rows[i].Weight()
	}
	s.heavy = weight > maxLightWeight
	for i := range s.derivations {
		s.derivations[i] = func(*proof) claim.ID { return claim.RowID(i) }
	}
	return s
}

// with is the system of the base rows and these cuts.
func (s *system) with(cuts []cut) *system {
	larger, n := *s, len(s.base.Rows)
	larger.rows, larger.derivations = s.rows[:n:n], s.derivations[:n:n]
	for _, c := range cuts {
		larger.rows = append(larger.rows, c.row)
		larger.derivations = append(larger.derivations, c.derive)
	}
	return &larger
}

// cut is one of the system's rows.
func (s *system) cut(row int) cut { return cut{s.rows[row], s.derivations[row]} }

// combine adds up multiples of a model's rows.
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

// round is a Chvátal–Gomory step: it divides the sum of these multiples of the base rows. Each
// coefficient is first raised or lowered to a multiple of the divisor, whichever loses less at the point.
func round(sum claim.Row, multiples []claim.Part, divisor int64, at point) cut {
	var row claim.Row
	var axioms []claim.Part
	bound := sum.Bound
	for _, t := range sum.Terms {
		change := toMultiple(t.Coef, divisor, at.value(t.Var))
		if change > 0 {
			axioms = append(axioms, claim.Part{Times: change, Lit: t.Var.Lit()})
		} else if change < 0 {
			axioms = append(axioms, claim.Part{Times: -change, Lit: -t.Var.Lit()})
			bound += change
		}
		t.Coef += change
		if t.Coef != 0 {
			row.Terms = append(row.Terms, claim.Term{Coef: t.Coef / divisor, Var: t.Var})
		}
	}
	row.Bound = ceilDiv(bound, divisor)
	return cut{row, func(p *proof) claim.ID {
		parts := slices.Clone(multiples)
		for i, m := range parts {
			parts[i].Fact = p.rowFact(int(m.Fact - claim.RowID(0)))
		}
		return p.Sum(append(parts, axioms...), divisor)
	}}
}

// toMultiple is the change that makes a coefficient a multiple of the divisor, at the least
// loss for a variable of the value x.
func toMultiple(coef, divisor int64, x float64) int64 {
	over := mod(coef, divisor)
	if over > 0 && float64(divisor-over)*x <= float64(over)*(1-x) {
		return divisor - over
	}
	return -over
}

// roundedDepth is by how much the point violates the cut that round would give.
func roundedDepth(sum claim.Row, divisor int64, at point) float64 {
	bound, value := sum.Bound, 0.0
	for _, t := range sum.Terms {
		change := toMultiple(t.Coef, divisor, at.value(t.Var))
		bound += min(change, 0)
		value += float64(t.Coef+change) * at.value(t.Var)
	}
	return float64(ceilDiv(bound, divisor)) - value/float64(divisor)
}

// mod is the remainder from 0 to b − 1, and ceilDiv is ⌈a/b⌉, for positive b.
func mod(a, b int64) int64     { return (a%b + b) % b }
func ceilDiv(a, b int64) int64 { return (a + mod(-a, b)) / b }

func abs(n int64) int64 { return max(n, -n) }

const (
	// integrality is how far from a whole number a value of the LP may be, and still count as one.
	integrality = 1e-6
	// violation is the least by which a cut must exclude the point.
	violation = 1e-3
)

// A point is a fractional solution, with variable v at index v−1.
type point []float64

func (p point) value(v claim.Var) float64 { return p[v-1] }

func (p point) fractional(v claim.Var) bool { return min(p.value(v), 1-p.value(v)) > integrality }

// slack is by how much the point exceeds the row's bound.
func (p point) slack(row claim.Row) float64 {
	sum := -float64(row.Bound)
	for _, t := range row.Terms {
		sum += float64(t.Coef) * p.value(t.Var)
	}
	return sum
}
