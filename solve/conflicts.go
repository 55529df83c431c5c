package solve

import (
	"context"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
	"hatcheck/solve/internal/search/minconflicts"
)

const conflictsMethod = "conflicts"

var byConflicts = credit{method: "conflict-driven local search"}

// conflictsShare puts the search first, since it mostly ends within its first turn.
func conflictsShare(j job) int {
	if !exactCover(j.Model) {
		return 0
	}
	return 70
}

// exactCover reports whether the model is one, or near enough for this search to lead.
func exactCover(m *claim.Model) bool { return minconflicts.Suits(m) && minconflicts.Tight(m) }

// searchConflicts is conflict-driven local search on the whole model.
func searchConflicts(ctx context.Context, j job) error {
	if !minconflicts.Suits(j.Model) {
		return claim.Inputf("Options.Solver %s needs a model with no cost whose rows only count variables; try Options.Solver local", conflictsMethod)
	}
	system, err := j.system()
	if err != nil {
		return err
	}
	search := minconflicts.NewCover(system, j.seed)
	for search.Run(stride) {
		if err := scheduler.Yield(ctx); err != nil {
			return err
		}
	}
	if x, ok := search.Solution(); ok {
		return j.found(ctx, x, byConflicts)
	}
	return nil
}
