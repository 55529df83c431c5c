package answer

import (
	"fmt"
	"math/big"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/flagnames"
	"hatcheck/solve"
)

// OfCount reports on a count of things that are named by a noun, which takes an s, and the words after it.
func OfCount(q claim.Question, c *solve.Census, noun, rest string) *Report {
	r := &Report{
		Question: q.String(), Answer: c.Answer, Evidence: claim.ByNothing,
		Lower: c.Optimum, Upper: c.Optimum, Count: c.Solutions, Group: c.Group,
	}
	if c.Answer == claim.Unknown {
		r.Sentence = fmt.Sprintf("It is undecided how many there are of the %ss %s.", noun, rest)
		r.Details = flagnames.TranslateAll(c.Notes)
		return r
	}
	r.Sentence = fmt.Sprintf("There are %d %ss %s", c.Solutions, noun, rest)
	if isOne(c.Solutions) {
		r.Sentence = fmt.Sprintf("There is 1 %s %s", noun, rest)
	}
	if c.Classes != nil {
		r.Count = c.Classes
		r.Sentence += fmt.Sprintf(", in %d class", c.Classes)
		if !isOne(c.Classes) {
			r.Sentence += "es"
		}
		r.Details = append(r.Details, fmt.Sprintf("The classes are under a group of order %d, and hold %d in all.", c.Order, c.Solutions))
	}
	r.Sentence += "."
	r.Details = append(append(r.Details, "The count is by exhaustive search, and has no certificate."), flagnames.TranslateAll(c.Notes)...)
	return r
}

func isOne(n *big.Int) bool { return n.Cmp(big.NewInt(1)) == 0 }
