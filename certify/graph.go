package certify

import (
	"context"
	"math/big"

	"hatcheck/claim"
)

func graphRules(q claim.DominateGraph) rules {
	return rules{
		witness: only(func(_ context.Context, set claim.Subset) (*big.Int, error) {
			return big.NewInt(int64(len(set))), checkSubset(q, set)
		}),
		rows: func() (*claim.Model, error) { return graphRows(q), nil },
	}
}

func checkSubset(q claim.DominateGraph, set claim.Subset) error {
	member := make([]bool, q.Graph.Order)
	for _, v := range set {
		if v < 0 || v >= len(member) || member[v] {
			return reject("vertex %d is repeated, or is not in the graph", v)
		}
		member[v] = true
	}
	for v, neighbours := range q.Graph.Neighbours() {
		count := 0
		for _, u := range neighbours {
			if member[u] {
				count++
			}
		}
		if !member[v] && count < q.K {
			return reject("vertex %s is not dominated: it has %d neighbours in the set and needs %d", q.Graph.Name(v), count, q.K)
		}
	}
	return nil
}

// graphRows has the row k·x_v + Σ_{u~v} x_u ≥ k for each vertex v, whose variable is v+1.
func graphRows(q claim.DominateGraph) *claim.Model {
	model := &claim.Model{Vars: q.Graph.Order, Sense: claim.Minimise, Cost: sumOfVars(1, q.Graph.Order)}
	for v, neighbours := range q.Graph.Neighbours() {
		terms := []claim.Term{{Coef: int64(q.K), Var: claim.Var(v + 1)}}
		for _, u := range neighbours {
			terms = append(terms, claim.Term{Coef: 1, Var: claim.Var(u + 1)})
		}
		model.Rows = append(model.Rows, claim.AtLeast(terms, int64(q.K)))
	}
	return model
}
