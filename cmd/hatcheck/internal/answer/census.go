package answer

import (
	"fmt"
	"math/big"

	"hatcheck/claim"
	"hatcheck/solve"
)

// OfCensus reports on a count.
func OfCensus(q claim.Question, c *solve.Census) *Report {
	r := &Report{
		Question: q.String(), Answer: c.Answer, Evidence: claim.ByNothing,
		Lower: c.Optimum, Upper: c.Optimum, Count: c.Solutions, Group: c.Group,
	}
	noun, rest := countedNoun(q, c.Optimum)
	if c.Answer == claim.Unknown {
		r.Sentence, r.Details = fmt.Sprintf("It is undecided how many there are of the %ss %s.", noun, rest), c.Notes
		return r
	}
	r.Sentence = fmt.Sprintf("There are %d %ss %s", c.Solutions, noun, rest)
	if isOne(c.Solutions) {
		r.Sentence = fmt.Sprintf("There is 1 %s %s", noun, rest)
	}
	if c.Classes != nil {
		r.Count = c.Classes
		if r.Sentence += fmt.Sprintf(", in %d class", c.Classes); !isOne(c.Classes) {
			r.Sentence += "es"
		}
		r.Details = append(r.Details, fmt.Sprintf("The classes are under a group of order %d, and hold %d in all.", c.Order, c.Solutions))
	}
	r.Sentence += "."
	r.Details = append(append(r.Details, "The count is by exhaustive search, and has no certificate."), c.Notes...)
	return r
}

func isOne(n *big.Int) bool { return n.Cmp(big.NewInt(1)) == 0 }

// countedNoun names what a count is of: a noun that takes an s, and the words after it.
func countedNoun(q claim.Question, optimum *big.Int) (noun, rest string) {
	sets := func(k int, where string) (string, string) {
		noun := fmt.Sprintf("%d-dominating set", k)
		if target := q.Goal().Target; target != nil {
			return noun, fmt.Sprintf("of size at most %d in %s", target, where)
		} else if optimum != nil {
			return "smallest " + noun, fmt.Sprintf("of %s, of size %d", where, optimum)
		}
		return "smallest " + noun, "of " + where
	}
	switch q := q.(type) {
	case claim.Perfect:
		return countedNoun(q.Partition(), nil)
	case claim.Partition:
		return fmt.Sprintf("(%d,%d)-regular partition", q.D1, q.D2), fmt.Sprintf("of the %d-cube", q.N)
	case claim.Dominate:
		return sets(q.K, fmt.Sprintf("the %d-cube", q.N))
	case claim.DominateGraph:
		return sets(q.K, "the graph")
	case claim.Hats:
		return "smallest set", fmt.Sprintf("of losing placements for %d players who need %d right", q.N, q.K)
	case claim.Couples:
		return "way", fmt.Sprintf("to seat the %s modulo %d", counted(len(q.Differences), "couple"), q.P)
	case claim.Pairing:
		against := fmt.Sprintf("against %d in a row in these %d directions", q.M, len(q.Directions))
		if q.Board != nil {
			return "pairing", fmt.Sprintf("of the %s board %s, with each pair inside a run", q.Board, against)
		}
		return "pairing", fmt.Sprintf("of neighbours with period %s %s", q.Torus, against)
	}
	if optimum != nil {
		return "optimal solution", fmt.Sprintf("of %s, of value %d", q, optimum)
	}
	return "solution", "of " + q.String()
}
