package kernel

import (
	"slices"

	"hatcheck/claim"
)

// A split on an integer form is an assumption, Σ ≥ b, and once that is refuted
// its negation, Σ ≤ b − 1. Both sides are closed because only a contradiction
// that rests on no assumption ends the proof.

func (c *checker) assume(row claim.Row) error {
	row, err := c.stated(row)
	if err != nil {
		return err
	}
	c.cases = append(c.cases, &fact{Row: row, id: c.lastID})
	return c.record(row)
}

func (c *checker) close(refs []claim.ID) error {
	if len(refs) != 2 {
		return reject("close takes an assumption and a contradiction")
	}
	assumption, err := c.fact(refs[0])
	if err != nil {
		return err
	}
	if len(assumption.cases) != 1 || assumption.cases[0].id != assumption.id {
		return reject("fact %d is not an assumption", assumption.id)
	}
	refuted, err := c.contradiction(refs[1])
	if err != nil {
		return err
	}
	c.restOn(refuted)
	c.cases = slices.DeleteFunc(c.cases, func(a *fact) bool { return a.id == assumption.id })
	return c.record(claim.AtMost(assumption.Terms, assumption.Bound-1))
}

// restOn makes the current step rest on all that f does.
func (c *checker) restOn(f *fact) {
	for _, assumption := range f.cases {
		if assumption.noted != c.steps {
			assumption.noted, c.cases = c.steps, append(c.cases, assumption)
		}
	}
}
