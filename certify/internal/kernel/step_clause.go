package kernel

import "hatcheck/claim"

// clause makes the literals false and propagates each hint in turn, until one is
// violated. A hint that forces nothing is harmless, and later ones are not read.
func (c *checker) clause(lits []claim.Lit, hints []claim.ID) error {
	c.touched = c.touched[:0]
	for _, l := range lits {
		if err := c.known(l); err != nil {
			return err
		}
		if c.value[l.Var()] != 0 {
			return reject("the clause repeats x%d", l.Var())
		}
		c.assign(l.Var(), l < 0)
	}
	for _, id := range hints {
		f, err := c.fact(id)
		if err != nil {
			return err
		}
		c.restOn(f)
		if c.propagate(f, 1) || f.Equal && c.propagate(f, -1) {
			for _, v := range c.touched {
				c.value[v] = 0
			}
			return c.record(claim.Clause(lits...))
		}
	}
	return reject("unit propagation along the hints reaches no conflict")
}

func (c *checker) assign(v claim.Var, one bool) {
	c.value[v] = -1
	if one {
		c.value[v] = 1
	}
	c.touched = append(c.touched, v)
}

// propagate reports whether sign·Σ ≥ sign·bound is violated. If not, it sets each
// free variable whose other value would violate it.
func (c *checker) propagate(f *fact, sign int64) (violated bool) {
	slack := -sign * f.Bound
	for _, t := range f.Terms {
		if value, coef := c.value[t.Var], sign*t.Coef; value > 0 || value == 0 && coef > 0 {
			slack += coef
		}
	}
	if slack < 0 {
		return true
	}
	for _, t := range f.Terms {
		if c.value[t.Var] == 0 && max(t.Coef, -t.Coef) > slack {
			c.assign(t.Var, sign*t.Coef > 0)
		}
	}
	return false
}
