package solve

import (
	"context"

	"hatcheck/claim"
	"hatcheck/solve/internal/puzzles/equilibrium"
)

func planLowest(ctx context.Context, r *run, q claim.Lowest) error {
	switch {
	case !r.automatic():
		return r.portfolio(ctx)
	case q.N <= 2: // no number does better than 1, whatever the other player names
		return r.offerWitness(ctx, claim.Mixture{Numerators: []int64{1}, Denominator: 1}, credit{method: "dominance"})
	case q.N == 3 && q.Ties == claim.TiesRefund:
		r.note("Flip a coin until it shows heads, and name the number of flips; the certificate stops after 40 tails.")
		return r.offerWitness(ctx, equilibrium.Halving(), credit{method: "its closed form"})
	}
	return r.race(ctx, attempt{"Newton's method", 1, func(ctx context.Context) error {
		mixture, err := equilibrium.Find(ctx, q)
		if err != nil {
			return err
		}
		return r.offerWitness(ctx, mixture, credit{method: "Newton's method"})
	}})
}
