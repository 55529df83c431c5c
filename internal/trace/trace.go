// Package trace lets a benchmark hear what a SAT engine says before anything is certified.
// The listener travels in the context, so that package solve offers its users no unchecked answer.
package trace

import "context"

type unsatisfiableKey struct{}

// OnUnsatisfiable gives a context under which Unsatisfiable calls listen, from any goroutine.
func OnUnsatisfiable(ctx context.Context, listen func()) context.Context {
	return context.WithValue(ctx, unsatisfiableKey{}, listen)
}

// Unsatisfiable reports an engine's word that there is no solution, or none better than the best so far.
func Unsatisfiable(ctx context.Context) {
	if listen, found := ctx.Value(unsatisfiableKey{}).(func()); found {
		listen()
	}
}
