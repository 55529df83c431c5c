package certify

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"hatcheck/claim"
)

func partitionRules(q claim.Partition) rules {
	return rules{
		witness: func(ctx context.Context, w claim.Witness) (worth, error) {
			cell, err := cubeWitness(ctx, w, q.N,
				func(cell claim.VertexSet) error { return checkCell(ctx, q, cell) },
				func(p profile) error { return checkCellProfile(q, p) })
			return worth{evidence: cell.evidence}, err
		},
		// A vertex has d1 neighbours in the cell if it lies outside, and n − d2 if inside.
		rows: func() (*claim.Model, error) {
			return cubeRows(q.N, int64(q.D1+q.D2-q.N), func(terms []claim.Term) claim.Row { return claim.Exactly(terms, int64(q.D1)) })
		},
		symmetry: cubeSymmetry(q.N),
		theorems: partitionTheorems(q),
	}
}

// partitionTheorems are the necessary conditions that docs/perfect.md proves or cites.
func partitionTheorems(q claim.Partition) map[string]func(*big.Int) error {
	g := q.D1
	for rest := q.D2; rest != 0; {
		g, rest = rest, g%rest
	}
	b, c := q.D1/g, q.D2/g
	given := func(holds bool, hypotheses string) func(*big.Int) error {
		return func(*big.Int) error {
			if !holds {
				return reject("the theorem applies only if %s", hypotheses)
			}
			return nil
		}
	}
	return map[string]func(*big.Int) error{
		"divisibility":   given((b+c)&(b+c-1) != 0, "(d1 + d2)/gcd(d1, d2) is not a power of 2"),
		"fon-der-flaass": given(b != c && 3*(q.D1+q.D2) > 4*q.N, "d1 and d2 differ, and d1 + d2 > 4n/3"),
		"krotov-vorobev": given(b != c && 3*(q.D1+q.D2) == 4*q.N && b%3 != 0 && c%3 != 0,
			"d1 and d2 differ, d1 + d2 = 4n/3, and 3 does not divide d1·d2/gcd(d1, d2)²"),
	}
}

func checkCellProfile(q claim.Partition, p profile) error {
	if !slices.Equal(p.outside, []int{q.D1}) || !slices.Equal(p.inside, []int{q.N - q.D2}) {
		return reject("the recipe's set is not (%d,%d)-regular: vertices outside it have %.40s neighbours in it, and its members %.40s",
			q.D1, q.D2, fmt.Sprint(p.outside), fmt.Sprint(p.inside))
	}
	return nil
}

// checkCell is Definition 3 of the hat paper.
func checkCell(ctx context.Context, q claim.Partition, cell claim.VertexSet) error {
	wrong := func(members uint64, counts tally) uint64 {
		return ^members&counts.other(q.D1) | members&counts.other(q.N-q.D2)
	}
	return checkNeighbours(ctx, cell, q.N, wrong, func(v claim.Vertex, count int) error {
		if cell.Has(v) {
			return reject("vertex %s is in the set and has %d neighbours outside it, not %d", v.Word(q.N), q.N-count, q.D2)
		}
		return reject("vertex %s is outside the set and has %d neighbours in it, not %d", v.Word(q.N), count, q.D1)
	})
}
