package certify

import (
	"context"
	"math/big"

	"hatcheck/claim"
)

func dominateRules(q claim.Dominate) rules {
	return rules{
		witness: func(ctx context.Context, w claim.Witness) (worth, error) {
			return cubeWitness(ctx, w, q.N,
				func(set claim.VertexSet) error { return checkDominating(ctx, q, set) },
				func(p profile) error { return checkDominatingProfile(q, p) })
		},
		rows: func() (*claim.Model, error) {
			model, err := cubeRows(q.N, int64(q.K), func(terms []claim.Term) claim.Row { return claim.AtLeast(terms, int64(q.K)) })
			if err == nil {
				model.Sense, model.Cost = claim.Minimise, sumOfVars(1, model.Vars)
			}
			return model, err
		},
		symmetry: cubeSymmetry(q.N),
		theorems: map[string]func(*big.Int) error{
			"sphere-bound": func(bound *big.Int) error { return sphereBound(q, bound) },
			"degree-bound": func(bound *big.Int) error { return degreeBound(q, bound) },
		},
	}
}

// checkDominating is Definition 2 of the hat paper.
func checkDominating(ctx context.Context, q claim.Dominate, set claim.VertexSet) error {
	wrong := func(members uint64, counts tally) uint64 { return ^members & counts.below(q.K) }
	return checkNeighbours(ctx, set, q.N, wrong, func(v claim.Vertex, count int) error {
		return reject("vertex %s is not dominated: it has %d neighbours in the set and needs %d", v.Word(q.N), count, q.K)
	})
}

func checkDominatingProfile(q claim.Dominate, p profile) error {
	for _, count := range p.outside {
		if count < q.K {
			return reject("a vertex outside the recipe's set has %d neighbours in it and needs %d", count, q.K)
		}
	}
	return nil
}

// degreeBound says that no vertex can lie outside, if k is more than its n neighbours.
func degreeBound(q claim.Dominate, bound *big.Int) error {
	if q.K <= q.N || bound == nil || bound.Cmp(new(big.Int).Lsh(big.NewInt(1), uint(q.N))) > 0 {
		return reject("the degree bound gives 2^n, and only if k > n")
	}
	return nil
}

// sphereBound adds up all the rows: (n + k)·size ≥ k·2^n.
func sphereBound(q claim.Dominate, bound *big.Int) error {
	if bound != nil {
		smaller := new(big.Int).Sub(bound, big.NewInt(1))
		supply := smaller.Mul(smaller, big.NewInt(int64(q.N+q.K)))
		if demand := new(big.Int).Lsh(big.NewInt(int64(q.K)), uint(q.N)); supply.Cmp(demand) < 0 {
			return nil
		}
	}
	return reject("the sphere bound, k·2^n/(n + k), does not give what is claimed")
}
