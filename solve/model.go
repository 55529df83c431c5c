package solve

import (
	"context"
	"slices"

	"hatcheck/claim"
)

// planModel has only the rows to go by, so it leaves all to the portfolio.
func planModel(ctx context.Context, r *run) error {
	r.userModel = true
	if err := r.portfolio(ctx); err != nil {
		return err
	}
	model, _, _ := usersModel(r.question)
	if r.automatic() && !slices.ContainsFunc(model.Rows, counts) {
		r.noteUnlessSettled("All the rows are clauses, on which an external SAT solver is often much quicker: try Options.Solver cadical.")
	}
	return nil
}

// usersModel gives the model of a question that is one, and the number of its auxiliary variables.
func usersModel(q claim.Question) (model claim.Model, auxiliary int, is bool) {
	if named, is := q.(claim.NamedModel); is {
		return named.Model, named.Auxiliary, true
	}
	model, is = q.(claim.Model)
	return model, 0, is
}

// counts reports whether a row says more than that one of its literals holds.
func counts(row claim.Row) bool {
	least, _ := claim.Range(row.Terms)
	return row.Equal || row.Bound-least > 1
}
