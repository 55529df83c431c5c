package scheduler

import "context"

// Go runs a helper of the present task on a goroutine of its own, and returns the function that waits for it.
// In a race the helper takes turns on the cores like a second copy of the task.
func Go(ctx context.Context, help func(context.Context)) (wait func()) {
	done := make(chan struct{})
	var helper *runner
	if me, racing := ctx.Value(runnerKey{}).(*runner); racing {
		helper = &runner{race: me.race, share: me.share, used: me.used, leader: me, wake: make(chan struct{}, 1)}
		ctx = context.WithValue(ctx, runnerKey{}, helper)
	}
	go func() {
		defer close(done)
		if helper != nil {
			helper.join()
			defer helper.leave()
		}
		help(ctx)
	}()
	return func() { <-done }
}

// Idle leaves the task's core to others while it waits for something, such as a helper.
func Idle(ctx context.Context, wait func()) {
	if me, racing := ctx.Value(runnerKey{}).(*runner); racing {
		me.leave()
		defer me.join()
	}
	wait()
}
