package kernel

import (
	"context"
	"fmt"
	"runtime"
	"sync"
)

// Workers check the trees of cases on all cores, while the replay reads on.
type workers struct {
	ctx     context.Context
	fail    context.CancelCauseFunc
	queue   chan *tree // nil until the first tree
	spare   sync.Pool
	running sync.WaitGroup
	// own walks in the replay's goroutine.
	own walk
}

// queuedPerWorker keeps the workers busy over a stretch of small trees.
const queuedPerWorker = 8

// newWorkers returns a context that ends with the first tree that fails.
func newWorkers(ctx context.Context) (*workers, context.Context) {
	ctx, fail := context.WithCancelCause(ctx)
	return &workers{ctx: ctx, fail: fail, own: walk{meter: meter{stopped: ctx.Err}}}, ctx
}

func (p *workers) spareTree() *tree {
	if t, ok := p.spare.Get().(*tree); ok {
		return &tree{nodes: t.nodes[:0], numbers: t.numbers[:0], cited: t.cited[:0]}
	}
	return new(tree)
}

// check queues a tree or, if all the workers are busy, checks it at once.
func (p *workers) check(t *tree) {
	if p.queue == nil {
		others := runtime.GOMAXPROCS(0) - 1
		p.queue = make(chan *tree, queuedPerWorker*others)
		for range others {
			p.running.Go(func() {
				w := walk{meter: meter{stopped: p.ctx.Err}}
				for t := range p.queue {
					p.walk(&w, t)
				}
			})
		}
	}
	if t.size() <= maxQueuedSize {
		select {
		case p.queue <- t:
			return
		default:
		}
	}
	p.walk(&p.own, t)
}

// maxQueuedSize keeps huge trees out of the queue and the spares, and so bounds their memory.
const maxQueuedSize = 1 << 21

func (p *workers) walk(w *walk, t *tree) {
	if p.ctx.Err() != nil {
		return
	}
	if err := w.check(t); err != nil {
		p.fail(fmt.Errorf("proof step %d, the case %d: %w", t.step, t.id, err))
	}
	if t.size() <= maxQueuedSize {
		clear(t.cited) // so that a spare keeps no deleted case in memory
		p.spare.Put(t)
	}
}

// finish waits for the trees that are left. It returns nil only if every tree was checked to its end.
func (p *workers) finish() error {
	if p.queue != nil {
		close(p.queue)
		p.running.Wait()
	}
	defer p.fail(nil)
	return context.Cause(p.ctx)
}
