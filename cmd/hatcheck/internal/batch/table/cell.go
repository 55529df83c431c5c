package table

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/flagnames"
	"hatcheck/cmd/hatcheck/internal/question"
	"hatcheck/solve"
)

// A Cell is the answer for one n and k. Its JSON fields are a contract.
type Cell struct {
	N           int            `json:"n"`
	K           int            `json:"k"`
	Question    string         `json:"question"`
	Answer      claim.Answer   `json:"answer"`
	Evidence    claim.Evidence `json:"evidence"`
	Lower       *big.Int       `json:"lower,omitempty"`
	Upper       *big.Int       `json:"upper,omitempty"`
	Probability string         `json:"probability,omitempty"`
	Reason      string         `json:"reason"`
}

// A Request says which cells to fill, and how.
type Request struct {
	// The cells are those with k ≤ n ≤ MaxN and k ≤ MaxK.
	MaxN, MaxK int
	// Options.Jobs cells are solved at once, each on one core.
	Options solve.Options
	// Timeout is for each cell; 0 is no limit.
	Timeout time.Duration
	// Started, if set, is told of each question, from any goroutine.
	Started func(claim.Question)
}

// fill answers the question for every cell, in the order of n and then k. Once ctx has
// ended, the cells that are left hold what needs no search.
func (r Request) fill(ctx context.Context, ask func(n, k int) claim.Question) ([]Cell, error) {
	var cells []Cell
	for n := 1; n <= r.MaxN; n++ {
		for k := 1; k <= min(n, r.MaxK); k++ {
			cells = append(cells, Cell{N: n, K: k})
		}
	}
	return cells, r.each(ctx, len(cells), func(ctx context.Context, i int) error {
		return r.solve(ctx, &cells[i], ask(cells[i].N, cells[i].K))
	})
}

func (r Request) each(ctx context.Context, count int, do func(ctx context.Context, i int) error) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(cmp.Or(r.Options.Jobs, runtime.GOMAXPROCS(0)))
	for i := range count {
		workers.Go(func() error { return do(ctx, i) })
	}
	return workers.Wait()
}

func (r Request) solve(ctx context.Context, cell *Cell, q claim.Question) error {
	if r.Started != nil {
		r.Started(q)
	}
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.Timeout)
		defer cancel()
	}
	r.Options.Jobs, cell.Question = 1, q.String()
	result, err := solve.Solve(ctx, q, r.Options)
	if errors.As(err, new(claim.LimitError)) {
		cell.Answer, cell.Evidence, cell.Reason = claim.Unknown, claim.ByNothing, flagnames.Translate(err.Error())
		return nil
	} else if err != nil {
		return err
	}
	report := question.AnswerOfSearch(result)
	cell.Answer, cell.Evidence, cell.Lower, cell.Upper = report.Answer, report.Evidence, report.Lower, report.Upper
	cell.Probability, cell.Reason = report.Probability, reason(result, ctx.Err() != nil)
	return nil
}

// reason says in a few words what a result rests on.
func reason(result *solve.Result, stopped bool) string {
	var parts []string
	c := result.Certificate
	if c.Witness != nil {
		parts = append(parts, "found by "+result.FoundBy)
	}
	if c.Refutation.Theorem != "" {
		parts = append(parts, "theorem "+c.Refutation.Theorem)
	} else if !c.Refutation.IsZero() {
		parts = append(parts, "proof by "+result.RefutedBy)
	}
	if c.Answer == claim.Unknown {
		if stopped {
			parts = append(parts, "time ran out")
		}
		for _, note := range flagnames.TranslateAll(result.Notes) {
			parts = append(parts, strings.TrimSuffix(note, "."))
		}
	}
	return cmp.Or(strings.Join(parts, "; "), "no method decided it")
}

// span words bounds, either of which may be empty.
func span(lower, upper string) string {
	if lower == upper {
		return cmp.Or(lower, "?")
	}
	return cmp.Or(lower, "?") + "–" + cmp.Or(upper, "?")
}
