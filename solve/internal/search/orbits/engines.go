package orbits

import (
	"context"
	"math"

	"hatcheck/internal/scheduler"
	"hatcheck/solve/internal/search/exact"
	"hatcheck/solve/internal/search/sparse"
	"hatcheck/solve/internal/search/weighted"
)

// firstRound is the work of the first round of local search, in passes over the quotient.
// A structured solution appears all at once, and little before this foretells it.
const firstRound = 200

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
	e.work += 10 * int64(t.orbits.Count) * int64(t.orbits.Count)
	best, more, err := e.spend(ctx, search, 2*t.quotient.Rows.Size()+1, t.enough)
	if more {
		if best, more, err = e.spend(ctx, search, int(1<<21+e.work>>9), t.enough); !more {
			t.size.decided++
		}
	}
	return best, err
}

// walk runs local search on the quotient in rounds of growing length, for as long as it
// does better than most groups did in the same round.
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
		if !e.rounds[i].leads(best.cost, 6, &e.random) {
			break
		}
		work = work * 5 / 2
	}
	return best, err
}

// polish lets a good solution give up part of its symmetry.
func (e *Explorer) polish(ctx context.Context, t trial, parent rung, record int64) (*Find, error) {
	if t.orbits.Count > 2*mostOrbits || !e.reduce(&t) {
		return nil, nil
	}
	search := weighted.New(t.quotient, e.random.Uint64())
	search.MoveTo(t.orbits.Project(parent.x))
	search.Limit(parent.cost - 1)
	best, _, err := e.spend(ctx, search, 2*firstRound*t.quotient.Rows.Size(), t.enough)
	return e.keep(t, best, record), err
}
