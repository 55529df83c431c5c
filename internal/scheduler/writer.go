package scheduler

import (
	"context"
	"io"
)

// Writer gives a writer that fails once ctx has ended, and so stops whatever fills it.
func Writer(ctx context.Context, w io.Writer) io.Writer { return stoppable{ctx, w} }

type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(p)
}
