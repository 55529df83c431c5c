package orbits

import (
	"context"
	"math"

	"hatcheck/internal/scheduler"
	"hatcheck/solve/internal/search/exact"
	"hatcheck/solve/internal/search/sparse"
	"hatcheck/solve/internal/search/weighted"
)

const (
	// firstRound is the work of the first round of local search, in passes over the quotient.
	// A structured solution appears all at once, and little before this foretells it.
	firstRound = 200
	// A group goes on to the next of maxRounds if it ranks in the top 1/survivesOneIn. Each
	// round is 5/2 as long as the last, so the later rounds together cost less than the first.
	maxRounds, survivesOneIn = 6, 6
	// reductionWork, times the square of the variables, is charged for the row reduction.
	reductionWork = 10
	// A complete search gets leastBranching, and 1/branchingGrowth of all the work so far.
	leastBranching, branchingGrowth = 1 << 21, 1 << 9
)

// A solution gives each orbit a value. It is none if y is nil.
type solution struct {
	y    []bool
	cost int64
}

// An engine searches one system a little at a time.
type engine interface {
	Run(work int) (more bool)
	Best() (y []bool, cost int64, ok bool)
}

// spend runs an engine for this much work, and reports whether it should go on.
func (e *Explorer) spend(ctx context.Context, search engine, work int, enough int64) (best solution, more bool, err error) {
	for more = true; work > 0 && more; work -= sparse.Stride {
		e.work += int64(min(work, sparse.Stride))
		more = search.Run(min(work, sparse.Stride))
		if y, cost, ok := search.Best(); ok {
			best, more = solution{y, cost}, more && cost > enough
		}
		if err := scheduler.Yield(ctx); err != nil {
			return best, false, err
		}
	}
	return best, more, nil
}

// branch row-reduces the quotient and searches it, for longer as the run goes on.
func (e *Explorer) branch(ctx context.Context, t trial) (solution, error) {
	search, err := exact.New(ctx, t.quotient, e.random.Uint64())
	if err != nil {
		return solution{}, err
	}
	e.work += reductionWork * int64(t.orbits.Count) * int64(t.orbits.Count)
	// A group that propagation alone decides says nothing of its size, and is not counted.
	best, more, err := e.spend(ctx, search, 2*t.quotient.Rows.Size()+1, t.enough)
	if more {
		if best, more, err = e.spend(ctx, search, int(leastBranching+e.work/branchingGrowth), t.enough); !more {
			t.size.decided++
		}
	}
	return best, err
}

// walk runs local search on the quotient in rounds of growing length, for as long as it
// ranks in the top sixth of recent groups in the same round.
func (e *Explorer) walk(ctx context.Context, t trial) (best solution, err error) {
	search, work := weighted.New(t.quotient, e.random.Uint64()), firstRound*t.quotient.Rows.Size()+1
	for i := range e.rounds {
		var more bool
		if best, more, err = e.spend(ctx, search, work, t.enough); !more {
			break
		}
		if best.y == nil {
			best.cost = math.MaxInt64
		}
		if !e.rounds[i].inTop(best.cost, survivesOneIn, &e.random) {
			break
		}
		work = work * 5 / 2
	}
	return best, err
}

// polish lets a good solution give up part of its symmetry.
func (e *Explorer) polish(ctx context.Context, t trial, parent elite, record int64) (*Find, error) {
	if t.orbits.Count > 2*mostOrbits || !e.prepare(&t, record) {
		return nil, nil
	}
	search := weighted.New(t.quotient, e.random.Uint64())
	search.MoveTo(t.orbits.Project(parent.x))
	search.Limit(parent.cost - 1)
	best, _, err := e.spend(ctx, search, 2*firstRound*t.quotient.Rows.Size(), t.enough)
	return e.keep(t, best, record), err
}
