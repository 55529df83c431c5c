package solve

import (
	"context"

	"golang.org/x/sync/errgroup"

	"hatcheck/claim"
	"hatcheck/internal/group"
)

// solveComponents finds a solution of a model without a cost. Groups of rows that share no
// variable are solved on their own, a core each.
func solveComponents(ctx context.Context, m claim.Model, options Options) (claim.Assignment, error) {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(options.Jobs)
	options.Jobs = 1
	solution := make(claim.Assignment, m.Vars)
	for _, rows := range connectedRows(m) {
		workers.Go(func() error {
			var part claim.Model
			local := map[claim.Var]claim.Var{}
			for _, row := range rows {
				terms := make([]claim.Term, len(row.Terms))
				for i, t := range row.Terms {
					if local[t.Var] == 0 {
						part.Vars++
						local[t.Var] = claim.Var(part.Vars)
					}
					terms[i] = claim.Term{Coef: t.Coef, Var: local[t.Var]}
				}
				row.Terms = claim.Collect(terms)
				part.Rows = append(part.Rows, row)
			}
			found, err := findWitness(ctx, part, options)
			if err != nil {
				return err
			}
			for v, own := range local {
				solution[v-1] = found.(claim.Assignment).Value(own)
			}
			return nil
		})
	}
	return solution, workers.Wait()
}

// connectedRows groups the rows that a chain of shared variables joins. It leaves out those without a variable.
func connectedRows(m claim.Model) (groups [][]claim.Row) {
	components := group.Forest(group.Identity(m.Vars + 1))
	for _, row := range m.Rows {
		for _, t := range row.Terms {
			components.Merge(int32(row.Terms[0].Var), int32(t.Var))
		}
	}
	place := map[int32]int{}
	for _, row := range m.Rows {
		if len(row.Terms) == 0 {
			continue
		}
		key := components.Least(int32(row.Terms[0].Var))
		if _, seen := place[key]; !seen {
			place[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[place[key]] = append(groups[place[key]], row)
	}
	return groups
}
