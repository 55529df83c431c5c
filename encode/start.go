package encode

import (
	"context"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/internal/codes"
)

// Solution is the inverse of Problem.Decode: the assignment that states a valid witness of
// q, from which a search can go on. It is nil for a form of witness that has no better or
// worse, and so nothing to go on to.
func Solution(ctx context.Context, q claim.Question, p *Problem, w claim.Witness) (claim.Assignment, error) {
	x := make(claim.Assignment, p.Vars)
	switch w := w.(type) {
	case claim.Assignment:
		copy(x, w)
	case claim.Subset, claim.Code, claim.Cosets, claim.DirectSum:
		members, err := codes.Members(q.(claim.SetQuestion).Condition().Domain, w)
		if err != nil {
			return nil, err
		}
		for _, v := range members {
			x[v] = true
		}
	case claim.VertexSet, claim.Recipe:
		set, err := certify.Expand(ctx, w)
		if err != nil {
			return nil, err
		}
		for v := range set.All() {
			x[v] = true
		}
	case claim.Strategy:
		playStrategy(q.(claim.Hats), w, x)
	default:
		return nil, nil
	}
	return x, nil
}

// playStrategy sets the variables of the placements that win, and of the right guesses.
func playStrategy(q claim.Hats, strategy claim.Strategy, x claim.Assignment) {
	wins, isRight := q.Layout()
	for v := range wins.Columns {
		right, wrong := 0, 0
		for player, guesses := range strategy {
			view, own := q.View(v, player)
			if guesses[view] == own {
				x[indexAt(isRight, v, player)] = true
				right++
			} else if guesses[view] != claim.Pass {
				wrong++
			}
		}
		x[indexAt(wins, 0, v)] = right >= q.K && wrong == 0
	}
}
