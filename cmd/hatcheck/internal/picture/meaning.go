package picture

import (
	"fmt"
	"strings"

	"hatcheck/claim"
)

// meaning defines the words of a question's answer.
func meaning(q claim.Question) string {
	const hatGame = "Each player wears a random hat and sees all the others. At one moment each guesses their own colour or passes, and they win if at least %d guess right and none wrong."
	const dominating = "A set is %d-dominating if every vertex outside it has at least %[1]d of its neighbours in it."
	const rainbow = "The edges of each colour form a cycle. A rainbow perfect matching takes one edge of each colour, and covers every vertex once."
	switch q := q.(type) {
	case claim.Perfect:
		return fmt.Sprintf(hatGame+" With two colours, %d players cannot win with chance above %[2]d/%d, and the pair is perfect if they reach that. A witness is the set of placements on which they lose.", q.K, q.N, q.N+q.K)
	case claim.Hats:
		if q.Colors == 2 {
			return fmt.Sprintf(hatGame+" A witness is the set of placements on which they lose.", q.K)
		}
		return fmt.Sprintf(hatGame, q.K)
	case claim.Partition:
		return fmt.Sprintf("The question asks for a set of vertices in which each outside vertex has exactly %d of its neighbours, while each member has exactly %d outside.", q.D1, q.D2)
	case claim.Dominate:
		return fmt.Sprintf(dominating, q.K)
	case claim.DominateGraph:
		return fmt.Sprintf(dominating, q.K)
	case claim.Couples:
		return fmt.Sprintf("Round a table of %d seats, the couple with difference d takes seats x and x+d, and no seat is taken twice.", q.P)
	case claim.Pairing:
		return fmt.Sprintf("If every run of %d cells along %s holds both cells of a pair, Breaker stops Maker by always taking the partner.", q.M, directions(q))
	case claim.Rainbow, claim.RainbowCounterexample:
		return rainbow
	case claim.Coins:
		return "The fakes are equally and slightly heavier than the rest. Each weighing has equally many coins on the pans, and may depend on those before it."
	case claim.Baron:
		return "The Baron knows which coin has which weight, and his audience only the list of weights. Here each coin is named by its weight."
	case claim.Rooms:
		return "Each logician sees all the hats but their own. All choose a room at one moment, and no room may hold two colours."
	case claim.Lowest:
		return "Each player stakes 1 and names a positive integer, and the lowest that only one named takes all. In an equilibrium, nobody gains by playing otherwise."
	case claim.NamedModel:
		return meaning(q.Model)
	case claim.Model:
		return fmt.Sprintf("The model has %d linear rows over %d variables, each 0 or 1.", len(q.Rows), q.Vars)
	}
	return ""
}

// directions words the first few directions of a pairing, as in "(1,0), (0,1) or (1,1)".
func directions(q claim.Pairing) string {
	const most = 8
	var words []string
	for _, v := range q.Directions[:min(len(q.Directions), most)] {
		words = append(words, "("+Shorten(v.String(), 36)+")")
	}
	if more := len(q.Directions) - most; more > 0 {
		words = append(words, fmt.Sprint(more, " more"))
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return words[0]
}
