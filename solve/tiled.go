package solve

import (
	"context"
	"fmt"
	"sync/atomic"

	"hatcheck/solve/internal/cube/tiled"
)

// searchTiled looks for a tiled set on all cores. Finding none says nothing of the question.
func (r *run) searchTiled(ctx context.Context, form tiled.Form) error {
	var fillings atomic.Int64
	name := fmt.Sprintf("a search for tiled sets over the %d-cube", form.Base)
	attempts := make([]attempt, r.options.Jobs)
	for i := range attempts {
		attempts[i] = attempt{name, 1, func(ctx context.Context) error {
			set, tried, err := tiled.Search(ctx, form, r.options.Seed+uint64(i)*seedStep)
			fillings.Add(int64(tried))
			if err != nil {
				return err
			}
			return r.offerRecipe(ctx, set, name)
		}}
	}
	err := r.race(ctx, attempts...)
	r.noteUnlessSettled("No tiled set was found over the %d-cube (fillings tried: %d); another Options.Seed tries others.", form.Base, fillings.Load())
	return err
}
