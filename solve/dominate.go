package solve

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/solve/internal/cube/construct"
)

// A search in a smaller cube, whose set is then lifted, gets a fifth of the time that is
// left, and no more than this.
const maxPartTime = 3 * time.Second

// planHats treats two colours as domination: the lost placements are a k-dominating set.
func planHats(ctx context.Context, r *run, q claim.Hats) error {
	if q.Colors > 2 {
		return r.portfolio(ctx)
	}
	wins := func(losses *big.Int) *big.Int { return new(big.Int).Sub(q.Placements(), losses) }
	return smallestSet{r, claim.Dominate{N: q.N, K: q.K}.Condition(), wins}.plan(ctx)
}

// A domination is a run whose witness is a k-dominating set of the n-cube.
type domination struct {
	*run
	n, k int
	// quantity turns a set's size into what the question asks for, and back.
	quantity func(*big.Int) *big.Int
}

// constructions offers the best cell of a partition, by ever longer searches for its
// parts, and then the lift of a set found in a smaller cube.
func (d domination) constructions(ctx context.Context) error {
	// What needs no search takes a moment, and is owed to the shortest timeout.
	atOnce := context.WithoutCancel(ctx)
	if d.k > d.n {
		return d.offerRecipe(atOnce, construct.WholeCube(d.n), "taking the whole cube")
	}
	for effort := range construct.FindBase + construct.SolveFibres + 1 {
		route, size := construct.Dominating(atOnce, d.n, d.k, func(route construct.Route) bool {
			return route.Effort <= effort && (!route.Lemma || !d.options.NoTheorems)
		})
		var err error
		switch {
		case effort == 0:
			err = d.follow(atOnce, route)
		case route.Effort != effort || !d.worthSeeking(size):
		case size.Cmp(construct.SphereBound(d.n, d.k)) == 0: // it would be optimal, so it gets all the time
			err = d.follow(ctx, route)
		default:
			err = forPart(ctx, func(ctx context.Context) error { return d.follow(ctx, route) })
		}
		if err != nil || ctx.Err() != nil {
			return err
		}
	}
	if lift, size := construct.BestLift(d.n, d.k); size != nil && d.worthSeeking(size) {
		return forPart(ctx, func(part context.Context) error {
			method := fmt.Sprintf("a search of the %d-cube, lifted", lift.Base.N)
			d.announce(method)
			found, err := d.findPart(part, lift.Base)
			if err != nil {
				return err
			}
			set, err := certify.Expand(atOnce, found)
			if err != nil {
				return err
			}
			return d.offerRecipe(atOnce, lift.Apply(set), method)
		})
	}
	return nil
}

// worthSeeking reports whether a set of this size would be news.
func (d domination) worthSeeking(size *big.Int) bool {
	c, _ := d.ledger.Certificate()
	if target := d.question.Goal().Target; target != nil && size.Cmp(target) > 0 {
		return false
	}
	return c.Attained() == nil || size.Cmp(d.quantity(c.Attained())) < 0
}

// forPart gives a search its part of the time. That it runs out is no error.
func forPart(ctx context.Context, search func(context.Context) error) error {
	allowed := maxPartTime
	if deadline, limited := ctx.Deadline(); limited {
		allowed = min(allowed, time.Until(deadline)/5)
	}
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	if err := search(ctx); !stopped(ctx, err) {
		return err
	}
	return nil
}
