package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"time"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/solve/internal/prover/subcube"
)

// A Split is one proof, searched for in parts that need not run on one machine or at one time.
// Call Plan once, then Prove for each part, and then Join. Any of them can be stopped and called again.
//
// The parts are classes of distributions over subcubes, so they keep the question's symmetry and
// do not repeat each other's work. They leave their trees in a folder. Nothing there is trusted:
// Join passes it all through the certifier, which also checks that the parts cover everything.
type Split struct {
	Question claim.Question
	// Bound is what the proof shows that no witness beats. If it is nil, the proof shows that there is no witness.
	Bound *big.Int
	// Parts is their number, and Dir is the folder, which all of them must see.
	Parts int
	Dir   string
}

// ErrNoSubcubes says that a question cannot be the Question of a Split.
var ErrNoSubcubes = errors.New("the question's variables are not the words of a space, or are too many, so its proof has no classes to share out")

// Plan finds the classes, and reports how many there are. It returns a witness instead, if it comes upon one that beats the Bound.
func (s Split) Plan(ctx context.Context, options Options) (classes int, beaten claim.Witness, err error) {
	result, err := s.run(ctx, options, wholeProofFiles, []string{wholeProofFiles}, func(ctx context.Context, j *subcubeJob, limit int64) (err error) {
		classes, err = j.prover.Plan(ctx, limit, s.Parts)
		return err
	})
	if err != nil {
		return 0, nil, err
	}
	return classes, result.Certificate.Witness, nil
}

// Prove searches one part, numbered from 0, to its end. It returns a witness if the part holds one that
// beats the Bound, and ctx.Err if it is stopped first.
func (s Split) Prove(ctx context.Context, part int, options Options) (beaten claim.Witness, err error) {
	if part < 0 || part >= s.Parts {
		return nil, claim.Inputf("there is no part %d among %d", part, s.Parts)
	}
	own := fmt.Sprintf("part-%d-", part)
	result, err := s.run(ctx, options, own, []string{wholeProofFiles, own}, func(ctx context.Context, j *subcubeJob, limit int64) error {
		return j.prover.GrowPart(ctx, limit, part, s.Parts)
	})
	if err != nil {
		return nil, err
	}
	return result.Certificate.Witness, nil
}

// Join checks the whole proof, on all of Options.Jobs. Whatever the parts have left out or
// got wrong, it searches for itself. The result has the Bound, or a witness that beats it.
func (s Split) Join(ctx context.Context, options Options) (*Result, error) {
	return s.run(ctx, options, wholeProofFiles, []string{""}, func(ctx context.Context, j *subcubeJob, limit int64) error {
		if limit < j.floor() { // the root's own bound is as strong
			return nil
		}
		const unlimited = 1 << 62
		err := j.prove(ctx, limit, unlimited)
		if j.last.Searched > j.last.Work/4 && j.last.took > showEvery {
			j.note("The parts lacked %d%% of the proof, which was searched for while joining them.", 100*j.last.Searched/j.last.Work)
		}
		return err
	})
}

// run sets up the prover with the folder, and does some work with it.
func (s Split) run(ctx context.Context, options Options, own string, others []string, work func(context.Context, *subcubeJob, int64) error) (*Result, error) {
	ledger, err := certify.NewLedger(s.Question)
	if err := cmp.Or(err, options.validate()); err != nil {
		return nil, err
	}
	if s.Parts < 1 || s.Dir == "" || s.Bound != nil && s.Question.Goal().Sense == claim.Decide {
		return nil, claim.Inputf("a split needs at least one part and a folder, and can have a bound only if its question asks for the best")
	}
	options.Checkpoint, options.Solver = s.Dir, "bnb"
	options.Jobs = cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	r := newRun(ctx, s.Question, options, ledger, func() {})
	j, err := s.prepare(ctx, r, own, others)
	if err != nil {
		return nil, err
	}
	_, limit := claim.Range(j.Cost)
	if s.Bound != nil {
		limit = j.CostOf(s.Bound) - 1
	}
	err = work(ctx, j, limit)
	if solution := new(subcube.Solution); errors.As(err, solution) {
		err = j.found(ctx, solution.Assignment, credit{method: "branch and bound"})
	}
	if failure := j.store.Flush(); failure != nil {
		return nil, claim.Inputf("cannot write the parts of the proof: %v; make room and run it again", failure)
	}
	if errors.Is(err, subcube.ErrTooLarge) {
		return nil, claim.Limitf("%v", err)
	} else if err != nil && !errors.Is(err, errMoot) {
		return nil, err
	}
	return r.result(), nil
}

func (s Split) prepare(ctx context.Context, r *run, own string, others []string) (*subcubeJob, error) {
	problem, err := r.problem()
	if errors.As(err, new(claim.LimitError)) {
		return nil, ErrNoSubcubes
	} else if err != nil {
		return nil, err
	}
	j := job{run: r, Problem: problem}
	r.userModel = problem.Group == nil
	if j.seeksSymmetry() { // to its end, since all parts must find the same
		groups, _ := j.detect(ctx, time.Time{})
		j = j.under(groups)
	}
	if !j.splits() {
		return nil, cmp.Or(ctx.Err(), ErrNoSubcubes)
	}
	prepared, err := j.newSubcubeJob(ctx, own, others...)
	if prepared == nil {
		return nil, cmp.Or(err, ErrNoSubcubes)
	}
	return prepared, err
}
