package solve

import (
	"context"
	"errors"

	"hatcheck/claim"
	"hatcheck/encode/cnf"
	"hatcheck/encode/premises"
	"hatcheck/solve/internal/engines/sat"
)

func windowShare(j job) int {
	if _, ok := premises.PartitionOf(j.question); !ok {
		return 0
	}
	return 10
}

func windowWanted(o Options) bool { return o.Model == premises.ModelWindow }

func searchWindows(ctx context.Context, j job) error {
	return j.growWindow(ctx, func(set premises.Set) (sat.Verdict, error) {
		if j.options.Encoding == string(cnf.Native) {
			return j.decide(ctx, set, gophersat)
		}
		// The engines take turns, since a scout that ran on would double the cost of a proof.
		verdict, err := j.decide(ctx, set, scout(8*scoutBudget), gophersat)
		if verdict == sat.Undecided && err == nil {
			return j.decide(ctx, set, gophersat)
		}
		return verdict, err
	})
}

// scoutBudget is the propagations that gini gets on a window for an answer at once.
const scoutBudget = 1 << 18

func scout(budget int64) engine {
	return engine{name: gini.name, solve: func(ctx context.Context, f *cnf.Formula, seed uint64) (sat.Outcome, error) {
		return sat.Gini(ctx, f, seed, budget)
	}}
}

// growWindow decides larger and larger windows of a partition's cube, for as long as
// they are satisfiable. The last is the whole cube, and gives a witness.
func (j job) growWindow(ctx context.Context, decide func(premises.Set) (sat.Verdict, error)) error {
	q, ok := premises.PartitionOf(j.question)
	if !ok {
		return claim.Inputf("windows are for perfect and partition; this question has only the model plain")
	}
	for dimension := premises.FaceDimension(q); dimension <= q.N && ctx.Err() == nil; dimension++ {
		set, err := premises.Window(q, j.Problem, dimension, !j.options.NoSymmetry)
		if err != nil {
			return j.pastLimit(err)
		}
		if verdict, err := decide(set); verdict != sat.Satisfiable || err != nil {
			return j.pastLimit(err)
		}
	}
	return nil
}

// refuteAtOnce lets a plan offer a replayed proof that a partition does not exist, if
// a small window gives one within a few steps. The caller then asks r.settled.
func (r *run) refuteAtOnce(ctx context.Context) error {
	const maxCube, maxWindow = 12, 6
	if q, ok := premises.PartitionOf(r.question); !ok || q.N > maxCube {
		return nil
	}
	problem, err := r.problem()
	if err != nil {
		return err
	}
	j := job{r, problem, r.options.Seed}
	err = j.growWindow(ctx, func(set premises.Set) (sat.Verdict, error) {
		if set.Vars > 1<<maxWindow {
			return sat.Undecided, nil
		}
		return j.decide(ctx, set, scout(scoutBudget), gophersat)
	})
	if err != nil && !stopped(ctx, err) && !errors.As(err, new(claim.InputError)) {
		r.note("The attempt by window was discarded: %v.", err)
		return nil
	}
	return err
}
