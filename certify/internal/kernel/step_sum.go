package kernel

import (
	"math/bits"
	"slices"

	"hatcheck/claim"
)

// sum adds multiples of facts, then divides and rounds: a Chvátal–Gomory step.
func (c *checker) sum(parts []claim.Part, divisor int64) error {
	if divisor < 0 || divisor > claim.MaxWeight {
		return reject("the divisor must lie between 1 and 2^61")
	}
	total := claim.Row{Equal: true}
	var weight uint64
	c.touched = c.touched[:0]
	for _, part := range parts {
		f, err := c.summand(part)
		if err != nil {
			return err
		}
		if part.Times < 0 && !f.Equal {
			return reject("only an equality may have a negative multiplier")
		}
		// Bounding the weight first keeps the loop below free of overflow.
		high, low := bits.Mul64(uint64(max(part.Times, -part.Times)), f.weight)
		if high != 0 || low > claim.MaxWeight-weight {
			return errOverflow
		}
		weight += low
		for _, t := range f.Terms {
			if c.coef[t.Var] == 0 {
				c.touched = append(c.touched, t.Var)
			}
			c.coef[t.Var] += part.Times * t.Coef
		}
		total.Bound += part.Times * f.Bound
		total.Equal = total.Equal && f.Equal
		c.restOn(f)
		if len(c.touched) > 2*len(c.coef) { // terms that keep cancelling
			slices.Sort(c.touched)
			c.touched = slices.Compact(c.touched)
		}
	}
	total.Terms = c.gather()
	if divisor > 1 {
		total = divide(total, divisor)
	}
	return c.record(total)
}

func (c *checker) summand(part claim.Part) (*fact, error) {
	if part.Lit == 0 {
		return c.fact(part.Fact)
	}
	axiom := claim.Clause(part.Lit)
	axiom.Bound-- // from literal ≥ 1 to literal ≥ 0
	return &fact{Row: axiom, weight: axiom.Weight()}, c.known(part.Lit)
}

// gather moves the touched coefficients into terms.
func (c *checker) gather() []claim.Term {
	if len(c.touched) < len(c.coef)/8 {
		slices.Sort(c.touched)
	} else { // it is quicker to look at every variable
		c.touched = c.touched[:0]
		for v, coef := range c.coef {
			if coef != 0 {
				c.touched = append(c.touched, claim.Var(v))
			}
		}
	}
	terms := make([]claim.Term, 0, len(c.touched))
	for _, v := range c.touched {
		if c.coef[v] != 0 {
			terms = append(terms, claim.Term{Coef: c.coef[v], Var: v})
			c.coef[v] = 0
		}
	}
	if len(terms) < cap(terms)/2 {
		return slices.Clone(terms)
	}
	return terms
}

// divide reads each −a·x as a·(1−x) − a, so that all coefficients are positive,
// and rounds them and the bound up. An equality survives only an exact division.
func divide(row claim.Row, divisor int64) claim.Row {
	before, _ := claim.Range(row.Terms)
	for i, t := range row.Terms {
		row.Equal = row.Equal && t.Coef%divisor == 0
		if t.Coef > 0 {
			row.Terms[i].Coef = ceil(t.Coef, divisor)
		} else {
			row.Terms[i].Coef = -ceil(-t.Coef, divisor)
		}
	}
	after, _ := claim.Range(row.Terms)
	row.Equal = row.Equal && row.Bound%divisor == 0
	row.Bound = ceil(row.Bound-before, divisor) + after
	return row
}

// ceil is ⌈a/b⌉ for positive b.
func ceil(a, b int64) int64 {
	if a%b > 0 {
		return a/b + 1
	}
	return a / b
}
