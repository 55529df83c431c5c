package solve

import "context"

// planModel has only the rows to go by, so it leaves all to the portfolio.
func planModel(ctx context.Context, r *run) error {
	r.userModel = true
	return r.portfolio(ctx)
}
