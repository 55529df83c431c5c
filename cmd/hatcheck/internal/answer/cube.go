package answer

import (
	"fmt"
	"math/big"

	"hatcheck/claim"
)

func init() {
	register(func(q claim.Perfect, c *claim.Certificate, r *Report) {
		pair := fmt.Sprintf("(%d,%d)", q.N, q.K)
		r.Sentence = either(c, pair+" is perfect.", pair+" is not perfect.", "Whether "+pair+" is perfect is undecided.")
	})
	register(func(q claim.Partition, c *claim.Certificate, r *Report) {
		cube, partition := fmt.Sprintf("%d-cube", q.N), fmt.Sprintf("(%d,%d)-regular partition", q.D1, q.D2)
		r.Sentence = either(c, "The "+cube+" has a "+partition+".", "The "+cube+" has no "+partition+".",
			"Whether the "+cube+" has a "+partition+" is undecided.")
	})
	register(func(q claim.Dominate, c *claim.Certificate, r *Report) {
		r.Sentence = dominating(c, q.K, fmt.Sprintf("%d-cube", q.N))
	})
	register(func(q claim.DominateGraph, c *claim.Certificate, r *Report) {
		r.Sentence = dominating(c, q.K, fmt.Sprintf("graph on %d vertices", q.Graph.Order))
	})
	register(hats)
}

func dominating(c *claim.Certificate, k int, graph string) string {
	smallest := fmt.Sprintf("smallest %d-dominating set of the %s has %s %s.", k, graph, span(c.Lower, c.Upper), vertices(c.Upper))
	switch target := c.Question.Goal().Target; {
	case c.Answer == claim.Yes:
		return fmt.Sprintf("The %s has a %d-dominating set of %d %s.", graph, k, c.Upper, vertices(c.Upper))
	case target == nil:
		return "A " + smallest
	case c.Answer == claim.No:
		return fmt.Sprintf("The %s has no %d-dominating set of at most %d %s.", graph, k, target, vertices(target))
	default:
		return fmt.Sprintf("Whether %d vertices are enough is undecided: a %s", target, smallest)
	}
}

func vertices(count *big.Int) string {
	if count != nil && count.Cmp(big.NewInt(1)) == 0 {
		return "vertex"
	}
	return "vertices"
}

func hats(q claim.Hats, c *claim.Certificate, r *Report) {
	chance := func(wins *big.Int) string { return new(big.Rat).SetFrac(wins, q.Placements()).String() }
	game := fmt.Sprintf("With %s, %d colours and at least %d guessing right, ", counted(q.N, "player"), q.Colors, q.K)
	if c.Lower != nil {
		r.Probability = chance(c.Lower)
	}
	switch {
	case c.Answer == claim.Optimal:
		r.Sentence = game + "the best chance to win is " + r.Probability + "."
	case c.Lower != nil && c.Upper != nil:
		r.Sentence = game + "the best chance to win lies between " + r.Probability + " and " + chance(c.Upper) + "."
	case c.Lower != nil:
		r.Sentence = game + "there is a strategy that wins with chance " + r.Probability + "."
	case c.Upper != nil:
		r.Sentence = game + "the chance to win is at most " + chance(c.Upper) + "."
	default:
		r.Sentence = game + "the best chance to win is undecided."
		return
	}
	r.Details = append(r.Details, fmt.Sprintf("A best strategy wins on %s of the %d placements.", span(c.Lower, c.Upper), q.Placements()))
}
