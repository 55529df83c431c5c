package solve

import (
	"context"
	"math"

	"hatcheck/claim"
	"hatcheck/solve/internal/search/minconflicts"
)

// planCouples seats the couples with no model, which has P variables for each
// difference. Only if that takes unusually long do the provers join in.
func planCouples(ctx context.Context, r *run, q claim.Couples) error {
	alone := r.options.Solver == conflictsMethod && r.options.Group == ""
	if !r.automatic() && !alone {
		return r.portfolio(ctx)
	}
	table := minconflicts.NewTable(q.P, q.Differences, r.options.Seed)
	seat := func(ctx context.Context, steps int64) error {
		selection, err := table.Seat(ctx, steps)
		if selection == nil {
			return err
		}
		return r.offerWitness(ctx, selection, byConflicts)
	}
	r.announce(conflictsMethod)
	if alone {
		return seat(ctx, math.MaxInt64)
	}
	if err := seat(ctx, table.Patience()); err != nil || r.settled() {
		return err
	}
	// Among few seats, what has not been found by now is more likely not there.
	const seatsPerShare, leastShare, fullShare = 20, 5, 100
	share := min(max(q.P/seatsPerShare, leastShare), fullShare)
	return r.portfolio(ctx, attempt{conflictsMethod, share, func(ctx context.Context) error { return seat(ctx, math.MaxInt64) }})
}
