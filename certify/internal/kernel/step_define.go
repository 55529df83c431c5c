package kernel

import (
	"slices"

	"hatcheck/claim"
)

// define makes a fresh variable y mean Σ ≥ b. With Σ between least and most, the
// two facts are Σ ≥ least + (b − least)·y and Σ ≤ b − 1 + (most − b + 1)·y.
func (c *checker) define(y claim.Var, meaning claim.Row) error {
	meaning, err := c.stated(meaning)
	if err != nil {
		return err
	}
	if int(y) < len(c.coef) || y > claim.MaxVars {
		return reject("x%d is not fresh: a defined variable must be greater than x%d, and at most x%d", y, len(c.coef)-1, claim.MaxVars)
	}
	more := int(y) + 1 - len(c.coef)
	c.coef, c.value = append(c.coef, make([]int64, more)...), append(c.value, make([]int8, more)...)

	least, most := claim.Range(meaning.Terms)
	with := func(coef int64) []claim.Term {
		return append(slices.Clone(meaning.Terms), claim.Term{Coef: coef, Var: y})
	}
	if err := c.record(claim.AtLeast(with(least-meaning.Bound), least)); err != nil {
		return err
	}
	c.lastID++
	return c.record(claim.AtMost(with(meaning.Bound-1-most), meaning.Bound-1))
}
