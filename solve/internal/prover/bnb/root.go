package bnb

import (
	"errors"
	"math"

	"hatcheck/claim"
	"hatcheck/solve/internal/prover/simplex"
)

const (
	// maxCutRounds bounds the root's work; later rounds seldom move the bound.
	maxCutRounds = 8
	// slowLP is the size of tableau from which a quicker bound is worth having first.
	slowLP = 1 << 19
)

// strengthenRoot reports the bound of the LP on the coarsest quotient, and adds cuts
// for as long as they raise it. It returns the model with the cuts that are worth keeping.
func (s *search) strengthenRoot(model *claim.Model) (*system, error) {
	kept, trial, best := newSystem(model, nil), newSystem(model, nil), math.Inf(-1)
	for round := range maxCutRounds {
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
		cost, at, cuts := root.cost(), root.point(), trial.cuts
		if model.Sense != claim.Decide {
			if cost < best+1e-3 {
				break
			}
			best, cuts = cost, root.supporting(trial)
			kept = newSystem(model, cuts)
			if err := s.refuteRoot(trial, root, int64(math.Ceil(cost-1e-4))-1); err != nil {
				return nil, err
			}
		}
		fresh, err := s.separate(model, q, at)
		if err != nil || len(fresh) == 0 {
			return kept, err
		}
		trial = newSystem(model, append(cuts[:len(cuts):len(cuts)], fresh...))
	}
	return kept, nil
}

// separate finds cuts that the point violates. Subcube levels need a system that is as
// symmetric as the model, which parity cuts would spoil.
func (s *search) separate(model *claim.Model, q *quotient, at point) ([]cut, error) {
	cuts, err := ballCuts(s.ctx, model, q, at)
	if err != nil || s.splitting != nil {
		return cuts, err
	}
	odd, err := parityCuts(s.ctx, model, at)
	return append(cuts, odd...), err
}

// supporting lists the cuts on which the LP's optimum rests.
func (l *level) supporting(s *system) (cuts []cut) {
	duals := make([]float64, len(l.constraints))
	l.lp.Duals(duals)
	for i, c := range l.constraints {
		for _, row := range c.members {
			if row >= len(s.model.Rows) && duals[i] > 1e-5/float64(len(c.members)) {
				cuts = append(cuts, s.cuts[row-len(s.model.Rows)])
			}
		}
	}
	return cuts
}

// refuteRoot proves, without branching, that nothing costs at most limit. The LP's value
// is not exact, so if that fails it settles for less.
func (s *search) refuteRoot(rows *system, root *level, limit int64) error {
	for retreat := int64(1); retreat < 1<<20; limit, retreat = limit-retreat, 4*retreat {
		p := newProof(rows)
		root.reset()
		root.aimAt(limit)
		root.enqueue(root.goal)
		contradiction, closed, err := s.closeNode(p, root)
		if err != nil {
			return err
		}
		if closed {
			return s.ledger.Refuted(limit, p.QED(contradiction), Tree{Leaves: 1})
		}
		if len(rows.model.Cost) == 0 {
			break
		}
	}
	return nil
}
