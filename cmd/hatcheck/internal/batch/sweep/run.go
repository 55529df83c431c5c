package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/atomicfile"
	"hatcheck/solve"
)

// Settings belong to one runner, and are not kept in the folder: a rerun may change them.
type Settings struct {
	// Options.Jobs counts the cores of the whole runner.
	solve.Options
	// Timeout, unless 0, limits each question.
	Timeout time.Duration
	// Task and Tasks, unless 0, keep the runner to the units whose number is Task modulo Tasks.
	Task, Tasks int
	// Note is told what is redone or left out, and Finished is called after each unit.
	// Both may be called from several goroutines.
	Note     func(string)
	Finished func()
}

// solve answers one question within the time limit.
func (s Settings) solve(ctx context.Context, q claim.Question) (*claim.Certificate, error) {
	if s.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.Timeout)
		defer cancel()
	}
	result, err := solve.Solve(ctx, q, s.Options)
	switch {
	case errors.As(err, new(claim.LimitError)):
		s.Note(fmt.Sprintf("%.80s stays undecided: %v", q, err))
		return &claim.Certificate{Question: q, Answer: claim.Unknown}, nil
	case errors.As(err, new(certify.Rejection)):
		return nil, fmt.Errorf("%.80s: %s", q, err.Error()) // our own mistake, and not a wrong file of the user's
	case err != nil:
		return nil, fmt.Errorf("%.80s: %w", q, err)
	}
	return result.Certificate, nil
}

// pause is how often a runner looks at what the others on its folder have done.
const pause = 200 * time.Millisecond

// Run gives each unit that is not done one turn. When ctx ends it saves what it has, and
// returns no error.
func (f *Folder) Run(ctx context.Context, s Settings) error {
	var mine []unit
	for number := s.Task; number < f.Units; number += max(s.Tasks, 1) {
		mine = append(mine, f.unit(number))
	}
	if f.settled(ctx) || mine == nil {
		return nil
	}
	cores := cmp.Or(s.Jobs, runtime.GOMAXPROCS(0))
	workers := min(cores, len(mine))
	s.Jobs = cores / workers
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for sleep(ctx) && !f.settled(ctx) {
		}
		stop()
	}()
	// A unit that another runner holds is put off, and taken up if that runner dies.
	for len(mine) > 0 {
		held, err := f.pass(ctx, mine, workers, s, stop)
		if err != nil || held != nil && !sleep(ctx) {
			return err
		}
		mine = held
	}
	return nil
}

func sleep(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}

// pass works on the units in order, and returns those that others hold.
func (f *Folder) pass(ctx context.Context, units []unit, workers int, s Settings, stop func()) (held []unit, err error) {
	all, ctx := errgroup.WithContext(ctx)
	all.SetLimit(workers)
	busy := make([]bool, len(units))
	for i, u := range units {
		all.Go(func() (err error) {
			if ctx.Err() != nil {
				return nil
			}
			if busy[i], err = f.take(ctx, u, s); busy[i] || err != nil {
				return err
			}
			s.Finished()
			if !f.plan.settles(ctx, u) {
				return nil
			}
			defer stop()
			return atomicfile.Write(filepath.Join(f.Path, settledName), func(w io.Writer) error {
				_, err := fmt.Fprintln(w, u.number)
				return err
			})
		})
	}
	err = all.Wait()
	for i, u := range units {
		if busy[i] {
			held = append(held, u)
		}
	}
	return held, err
}

// take works on a unit unless another runner is doing so. The system frees the lock
// of a runner that dies.
func (f *Folder) take(ctx context.Context, u unit, s Settings) (busy bool, err error) {
	if err := makeDir(u.dir); err != nil {
		return false, err
	}
	lock, err := os.OpenFile(filepath.Join(u.dir, "lock"), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return false, claim.Inputf("cannot write in %s: %v", u.dir, errors.Unwrap(err))
	}
	defer lock.Close()
	// A file system without locks costs only that two runners may do the same unit.
	if locked, err := tryLock(lock); locked {
		removeDrafts(u.dir)
	} else if err == nil {
		return true, nil
	}
	if err := f.plan.work(ctx, u, s); ctx.Err() == nil || !errors.Is(err, ctx.Err()) {
		return false, err
	}
	return false, nil
}

// removeDrafts frees the room that a killed runner's half-written result takes.
func removeDrafts(dir string) {
	entries, _ := os.ReadDir(dir) // a draft that stays does no harm
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".tmp") {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// settledName is the file that points runners to a unit which answers the whole question.
const settledName = "settled"

func (f *Folder) settled(ctx context.Context) bool {
	text, _ := os.ReadFile(filepath.Join(f.Path, settledName)) // mostly there is none
	number, err := strconv.Atoi(strings.TrimSpace(string(text)))
	return err == nil && number >= 0 && number < f.Units && f.plan.settles(ctx, f.unit(number))
}
