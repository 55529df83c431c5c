package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

// A method searches any model that suits it. Each method's file adds its own.
type method struct {
	// name selects it with --solver.
	name string
	// share is its part of the time in the default portfolio, from 1 to 100, or 0 for
	// a model that it does not suit. Greater shares start first. It must be quick.
	share func(job) int
	// wanted, if set, reports whether options other than Solver call for it alone.
	wanted func(Options) bool
	// randomised methods gain from copies with other seeds, on cores left over.
	randomised bool
	// search returns when ctx ends or it has nothing more to try, and calls scheduler.Yield
	// as it goes. A claim.InputError ends the run; any other error ends only the search.
	search func(context.Context, job) error
}

var methods = map[string]method{}

func registerMethod(m method) { methods[m.name] = m }

// externalMethod serves any Solver that is not the name of a method.
const externalMethod = "external"

// Solvers lists the built-in values of Options.Solver.
func Solvers() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(methods)), func(name string) bool { return name == externalMethod })
}

// seedStep parts the seeds of copies of one search, far from those that a user tries next.
const seedStep = 0x9e3779b97f4a7c15

// An attempt is one entrant of a race.
type attempt struct {
	name   string
	share  int
	search func(context.Context) error
}

// portfolio races the plan's own attempts and the methods that suit the question's
// model, until the question is settled, ctx ends or all have given up.
func (r *run) portfolio(ctx context.Context, own ...attempt) error {
	if ctx.Err() != nil {
		return nil
	}
	problem, err := r.problem()
	if errors.As(err, new(claim.LimitError)) && r.automatic() {
		if err := r.race(ctx, own...); err != nil || r.settled() {
			return err
		}
		r.note("No search of the whole model was made: %v.", err)
		return nil
	} else if err != nil {
		return err
	}
	general, err := r.attemptsOn(job{r, problem, r.options.Seed}, r.options.Jobs-len(own))
	if err != nil {
		return err
	}
	attempts := slices.Concat(own, general)
	slices.SortStableFunc(attempts, func(a, b attempt) int { return cmp.Compare(b.share, a.share) })
	return r.race(ctx, attempts...)
}

// attemptsOn gives an attempt to each chosen method, and the spare cores to copies.
func (r *run) attemptsOn(j job, cores int) ([]attempt, error) {
	chosen, err := r.choose()
	if err != nil {
		return nil, err
	}
	var attempts []attempt
	var copyable []func()
	for _, m := range chosen {
		share := m.share(j)
		if share == 0 && r.automatic() {
			continue
		}
		next := j
		enter := func() {
			own := next
			attempts = append(attempts, attempt{m.name, share, func(ctx context.Context) error { return m.search(ctx, own) }})
			next.seed += seedStep
		}
		if enter(); m.randomised {
			copyable = append(copyable, enter)
		}
	}
	for i := 0; len(attempts) < cores && len(copyable) > 0; i++ {
		copyable[i%len(copyable)]()
	}
	return attempts, nil
}

// choose lists the methods that the options allow.
func (r *run) choose() (chosen []method, err error) {
	if name := r.options.Solver; name != "" {
		if !slices.Contains(Solvers(), name) {
			name = externalMethod
		}
		if m, known := methods[name]; known {
			return []method{m}, nil
		}
		return nil, claim.Inputf("there is no solver %q; choose one of %s", r.options.Solver, strings.Join(Solvers(), ", "))
	}
	for _, name := range Solvers() {
		if m := methods[name]; r.automatic() || m.wanted != nil && m.wanted(r.options) {
			chosen = append(chosen, m)
		}
	}
	return chosen, nil
}

// race shares the cores among the attempts. One that crashes, or whose result the
// certifier rejects, leaves a note and costs nothing else.
func (r *run) race(ctx context.Context, attempts ...attempt) error {
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	tasks := make([]scheduler.Task, len(attempts))
	for i, a := range attempts {
		tasks[i] = scheduler.Task{Share: a.share, Run: func(ctx context.Context) {
			r.announce(a.name)
			switch err := survive(ctx, a.search); {
			case err == nil || stopped(ctx, err):
			case errors.As(err, new(claim.InputError)):
				abandon(err)
			default:
				r.note("The attempt by %s was discarded: %v.", a.name, err)
			}
		}}
	}
	scheduler.Race(ctx, r.options.Jobs, tasks)
	if cause := context.Cause(ctx); errors.As(cause, new(claim.InputError)) {
		return cause
	}
	return nil
}

func survive(ctx context.Context, search func(context.Context) error) (err error) {
	defer func() {
		if crash := recover(); crash != nil {
			err = fmt.Errorf("it crashed: %v", crash)
		}
	}()
	return search(ctx)
}
