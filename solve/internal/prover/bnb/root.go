package bnb

import (
	"errors"
	"math"
	"slices"

	"hatcheck/claim"
	"hatcheck/solve/internal/prover/simplex"
)

const (
	// maxCutRounds bounds the root's work. It ends sooner, at a round that raises the bound by
	// less than leastRise, or by less than the part leastRisePart of what all rounds have.
	maxCutRounds             = 30
	leastRise, leastRisePart = 1e-3, 0.005
	// decisionCutRounds serves a model without a cost, where no bound shows whether cuts help.
	decisionCutRounds = 8
	// slowLP is the size of tableau from which a quicker bound is worth having first.
	slowLP = 1 << 19
	// leastDual is the multiplier, times the weight, from which a cut counts as supporting the optimum.
	leastDual = 1e-5
)

// strengthenRoot reports the bound of the LP on the coarsest quotient, and adds cuts
// for as long as they raise it. It returns the system with the cuts that are worth keeping.
func (s *search) strengthenRoot(base *system) (*system, error) {
	model, kept, trial := base.model, base, base
	var cuts []cut
	first, best, rounds := 0.0, math.Inf(-1), maxCutRounds
	if model.Sense == claim.Decide {
		rounds = decisionCutRounds
	}
	for round := range rounds {
		q, err := refine(s.ctx, trial, plain, maxWhole)
		if errors.Is(err, errTooLarge) && round > 0 {
			break
		} else if err != nil {
			return nil, err
		}
		if round == 0 && len(q.columns)*len(q.sums) > slowLP {
			if err := lagrangianBound(s.ctx, model, s.ledger); err != nil {
				return nil, err
			}
		}
		root, err := newLevel(s.ctx, trial, q, nil, false)
		if err != nil {
			return nil, err
		}
		status, err := root.lp.Solve(s.ctx)
		if err != nil || status == simplex.Stalled {
			return kept, err
		}
		if status == simplex.Infeasible {
			_, most := claim.Range(model.Cost)
			return trial, s.refuteRoot(trial, root, most)
		}
		cost, at := root.cost(), root.point()
		if round == 0 {
			first, s.rootPoint = cost, at
			s.side = rarerSide(model, at)
		}
		if model.Sense != claim.Decide {
			if cost < best+max(leastRise, leastRisePart*(cost-first)) {
				break
			}
			best, cuts = cost, root.supporting(trial)
			kept = base.with(cuts)
			if err := s.refuteRoot(trial, root, int64(math.Ceil(cost-leastRise/10))-1); err != nil {
				return nil, err
			}
		}
		if model.Sense == claim.Decide && !slices.ContainsFunc(base.rows, counts) {
			break // on clauses alone the LP is too far from infeasible
		}
		fresh, err := s.separate(base, q, at)
		if err != nil || len(fresh) == 0 {
			return kept, err
		}
		cuts = slices.Concat(cuts, fresh)
		trial = base.with(cuts)
	}
	return kept, nil
}

// counts reports whether a row says more than a clause does.
func counts(row claim.Row) bool {
	least, _ := claim.Range(row.Terms)
	return row.Equal || row.Bound > least+1
}

// separate finds cuts that the point violates. Subcube levels need a system that is as
// symmetric as the model, which all but ball cuts would spoil.
func (s *search) separate(rows *system, q *quotient, at point) ([]cut, error) {
	if rows.heavy {
		return nil, nil
	}
	balls, err := ballCuts(s.ctx, rows.base, q, at)
	if err != nil || s.digits != nil {
		return balls, err
	}
	odd, err := parityCuts(s.ctx, rows.base, at)
	if err != nil {
		return nil, err
	}
	rounded, err := knapsackCuts(s.ctx, rows.base, at)
	return slices.Concat(balls, odd, rounded), err
}

// supporting lists the cuts on which the LP's optimum rests.
func (l *level) supporting(s *system) (cuts []cut) {
	duals := make([]float64, len(l.constraints))
	l.lp.Duals(duals)
	for i, c := range l.constraints {
		for _, row := range c.members {
			if row >= len(s.base.Rows) && duals[i]*c.weight > leastDual {
				cuts = append(cuts, s.cut(row))
			}
		}
	}
	return cuts
}

// refuteRoot proves, without branching, that nothing costs at most limit. The LP's value
// is not exact, so if that fails it settles for less and less.
func (s *search) refuteRoot(rows *system, root *level, limit int64) error {
	floor, _ := s.ledger.Open()
	for retreat := 1 + abs(limit)>>30; limit >= floor-1; limit, retreat = limit-retreat, 4*retreat {
		p := newProof(rows)
		root.reset()
		root.aimAt(limit)
		root.enqueue(root.goal)
		contradiction, closed := p.closeByPropagation(root)
		if !closed {
			var err error
			if contradiction, closed, err = p.closeByLP(s.ctx, root); err != nil {
				return err
			}
		}
		if closed {
			return s.ledger.Refuted(limit, p.QED(contradiction), Tree{Leaves: 1})
		}
	}
	return nil
}
