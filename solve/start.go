package solve

import (
	"context"

	"hatcheck/claim"
	"hatcheck/encode"
	"hatcheck/solve/internal/search/orbits"
)

// startingPoint states the witness that was known before the run as a solution of the rows.
// It is nil if there is none.
func (j job) startingPoint(ctx context.Context) (claim.Assignment, error) {
	if j.start == nil {
		return nil, nil
	}
	return encode.Solution(ctx, j.question, j.Problem, j.start)
}

// startExplorer hands that witness to the search under subgroups.
func (j job) startExplorer(ctx context.Context, explorer *orbits.Explorer) error {
	x, err := j.startingPoint(ctx)
	if x == nil {
		return err
	}
	var cost int64
	for _, term := range j.Cost {
		if x.Value(term.Var) {
			cost += term.Coef
		}
	}
	return explorer.StartFrom(ctx, x, cost)
}
