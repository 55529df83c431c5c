package counting

import (
	"context"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"

	"hatcheck/claim"
	"hatcheck/internal/group/canon"
)

// A path spells the branches taken, so that paths compare as the leaves are ordered.
const (
	branchOne  = 'a'
	branchZero = 'b'
)

// nodesPerLook is how often a worker looks at the context, and for an idle worker.
const nodesPerLook = 64

// A pool shares out the tree. A busy worker gives its oldest unvisited branch to an
// idle one, as a path, which that one follows from the root.
type pool struct {
	Options
	system *system

	paths      chan string
	unfinished sync.WaitGroup
	idle       atomic.Int32
	kept       atomic.Int64
	fail       context.CancelCauseFunc

	// With a frame, these hold the earliest node and leaf of each canonical key.
	mu        sync.Mutex
	nodes     map[string]string
	nodeBytes int
	classes   map[string]Class
}

// A worker searches one subtree at a time.
type worker struct {
	*pool
	state
	ctx     context.Context
	stopped bool
	visits  int

	given   string
	path    []byte
	decided []int32
	shared  int // the branches above this depth are not this worker's to give

	rivals []rival
	canon  canon.Workspace
	marks  []canon.Mark

	tally map[leafKind]int64
	kept  []Class
}

// A leafKind stands for 2^free classes with stabilisers of one order.
type leafKind struct{ free, stabiliser int32 }

func (c *pool) run(ctx context.Context) ([]*worker, error) {
	ctx, c.fail = context.WithCancelCause(ctx)
	defer c.fail(nil)
	workers := make([]*worker, max(c.Jobs, 1))
	c.paths = make(chan string, len(workers))
	c.idle.Store(int32(len(workers) - 1))
	c.unfinished.Add(1)
	c.paths <- ""
	var all sync.WaitGroup
	for i := range workers {
		w := &worker{pool: c, ctx: ctx, tally: map[leafKind]int64{}}
		workers[i] = w
		all.Go(func() {
			for path := range c.paths {
				w.search(path)
				c.idle.Add(1)
				c.unfinished.Done()
			}
		})
	}
	c.unfinished.Wait()
	close(c.paths)
	all.Wait()
	return workers, context.Cause(ctx)
}

func (w *worker) search(path string) {
	w.state, w.given, w.shared = newState(w.pool.system), path, len(path)
	w.rivals = w.rivals[:0]
	for element := range w.Group.others {
		w.rivals = append(w.rivals, rival{element: int32(element)})
	}
	w.explore(w.rivals, orbital{})
}

// explore searches below the decisions made, whose last has yet to be propagated.
func (w *worker) explore(rivals []rival, o orbital) {
	w.visits++
	if w.visits%nodesPerLook == 0 {
		w.stopped = w.ctx.Err() != nil
		w.share()
	}
	if w.stopped || !w.propagate() {
		return
	}
	rivals, first := w.outrun(rivals)
	if !first || w.Group.frame != nil && !w.stabilise(&o) {
		return
	}
	v, open := w.choose()
	if !open {
		free := len(w.values) - len(w.trail)
		if free == 0 || len(rivals) == 0 && !w.Keep && w.Group.frame == nil {
			w.record(leafKind{int32(free), int32(len(rivals) + 1)})
			return
		}
		v = int32(slices.Index(w.values, unset))
	}
	depth, here, listed := len(w.path), w.mark(), len(w.rivals)
	w.path = append(w.path, branchOne)
	w.decided = append(w.decided, v)
	if depth >= len(w.given) || w.given[depth] == branchOne {
		w.set(v, one)
		w.explore(rivals, orbital{asymmetric: o.asymmetric})
		w.undo(here)
		w.rivals = w.rivals[:listed]
	}
	if depth >= w.shared || depth < len(w.given) && w.given[depth] == branchZero {
		w.path[depth] = branchZero
		if w.excludeOrbit(v, o) {
			w.explore(rivals, o)
		}
		w.undo(here)
	}
	w.path, w.decided = w.path[:depth], w.decided[:depth]
}

// share gives away the oldest branch still to come, if a worker is idle.
func (w *worker) share() {
	idle := w.idle.Load()
	if idle == 0 || w.stopped || w.shared >= len(w.path) {
		return
	}
	if i := slices.Index(w.path[w.shared:], branchOne); i >= 0 && w.idle.CompareAndSwap(idle, idle-1) {
		depth := w.shared + i
		w.shared = depth + 1
		w.unfinished.Add(1)
		w.paths <- string(w.path[:depth]) + string(branchZero)
	}
}

func (w *worker) record(kind leafKind) {
	if w.Group.frame != nil {
		w.recordByKey()
		return
	}
	w.tally[kind]++
	if w.Keep {
		w.kept = append(w.kept, w.class(big.NewInt(int64(kind.stabiliser))))
		w.hold()
	}
}

func (w *worker) class(stabiliser *big.Int) Class {
	c := Class{Stabiliser: stabiliser, path: string(w.path), ones: make([]uint64, (len(w.values)+63)/64)}
	for v, value := range w.values {
		c.ones[v/64] |= uint64(value) << (v % 64)
	}
	return c
}

// hold accounts for one more class in memory.
func (w *worker) hold() {
	if limit := min(maxKept, maxKeptBits/int64(len(w.values)+1)); w.pool.kept.Add(1) > limit {
		remedy := "count them without CountOptions.List"
		if !w.Keep {
			remedy = "Count with Options.NoSymmetry holds none"
		}
		w.fail(claim.Limitf("there are more than %d solutions to hold in memory; %s", limit, remedy))
	}
}
