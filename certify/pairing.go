package certify

import (
	"context"
	"math/big"
	"slices"

	"hatcheck/claim"
)

func pairingRules(q claim.Pairing) rules {
	if q.Box() == nil {
		return infiniteRules(q)
	}
	check, rows := checkTorus, torusRows
	if q.Board != nil {
		check, rows = checkBoard, boardRows
	}
	return rules{
		witness: only(func(ctx context.Context, pairs claim.Pairs) (*big.Int, error) { return nil, check(ctx, q, pairs) }),
		rows:    func(ctx context.Context) (*claim.Model, error) { return rows(ctx, q) },
	}
}

// checkDisjoint checks that each pair starts in the box, and that no cell is in two
// pairs once they are wrapped round it.
func checkDisjoint(box claim.Box, pairs claim.Pairs) error {
	paired := make([]bool, box.Cells())
	for _, pair := range pairs {
		if !box.Contains(pair[0]) || len(pair[1]) != len(box) {
			return reject("the pair %s %s does not start inside %s", pair[0], pair[1], box)
		}
		if slices.Min(pair[1]) < -1<<40 || slices.Max(pair[1]) > 1<<40 {
			return reject("the cells of the pair %s %s are too far apart", pair[0], pair[1])
		}
		for _, cell := range pair {
			if paired[box.Index(cell)] {
				return reject("the cell %s is paired twice", box.Cell(box.Index(cell)))
			}
			paired[box.Index(cell)] = true
		}
	}
	return nil
}

func unblocked(q claim.Pairing, start, direction claim.Vector) error {
	return reject("the run of %d cells from %s in direction %s holds no pair", q.M, start, direction)
}
