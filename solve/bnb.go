package solve

import (
	"context"
	"fmt"

	"hatcheck/claim"
	"hatcheck/solve/internal/prover/bnb"
)

// bnbShare is large on an optimisation, since no other method proves good bounds. On a
// yes-or-no question it mostly serves for the counting arguments, which need no more than
// its first turn.
func bnbShare(j job) int {
	switch {
	case j.Sense == claim.Decide:
		return 10
	case j.target() != nil:
		return 30
	}
	return 90
}

func searchBnB(ctx context.Context, j job) error {
	return bnb.Search(ctx, j.Model, j.Group, !j.options.NoSymmetry, bnbLedger{ctx, j})
}

// bnbLedger is a job as branch and bound sees it.
type bnbLedger struct {
	ctx context.Context
	job
}

func (l bnbLedger) Open() (floor, ceiling int64) { return l.floor(), l.ceiling() }

func (l bnbLedger) Found(x claim.Assignment) error {
	return l.found(l.ctx, x, credit{method: "branch and bound"})
}

func (l bnbLedger) Refuted(limit int64, proof claim.Proof, tree bnb.Tree) error {
	by := credit{method: "linear programming"}
	if tree.Leaves > 1 {
		by.method = fmt.Sprintf("branch and bound over %d cases", tree.Leaves)
	}
	if tree.Symmetric {
		by.group = l.Group.Name
	}
	return l.refuted(l.ctx, limit, proof, by)
}
