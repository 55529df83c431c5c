package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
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

// CanSplit returns nil if a question can be that of a Split, and ErrNoSubcubes if it cannot.
func CanSplit(ctx context.Context, q claim.Question) error {
	ledger, err := certify.NewLedger(q)
	if err != nil {
		return err
	}
	_, err = prepareSplit(ctx, newRun(ctx, q, Options{Jobs: 1, Solver: "bnb"}, ledger, func() {}), splitFiles{})
	return err
}

// splitFiles begin the names of the file that a step of a Split writes, and of those that it reads.
type splitFiles struct {
	own  string
	read []string
}

func partFiles(part int) string { return fmt.Sprintf("part-%d-", part) }

// Plan finds the classes, and reports how many there are. It returns a witness instead, if it comes upon one that beats the Bound.
func (s Split) Plan(ctx context.Context, options Options) (classes int, beaten claim.Witness, err error) {
	files := splitFiles{wholeProofFiles, []string{wholeProofFiles}}
	beaten, err = s.search(ctx, options, files, func(ctx context.Context, prover *subcube.Prover, limit int64) (err error) {
		classes, err = prover.Plan(ctx, limit, s.Parts)
		return err
	})
	return classes, beaten, err
}

// Prove searches one part, numbered from 0, to its end. It returns a witness if the part holds one that
// beats the Bound, and ctx.Err if it is stopped first.
func (s Split) Prove(ctx context.Context, part int, options Options) (beaten claim.Witness, err error) {
	if part < 0 || part >= s.Parts {
		return nil, claim.Inputf("there is no part %d among %d", part, s.Parts)
	}
	files := splitFiles{partFiles(part), []string{wholeProofFiles, partFiles(part)}}
	return s.search(ctx, options, files, func(ctx context.Context, prover *subcube.Prover, limit int64) error {
		return prover.GrowPart(ctx, limit, part, s.Parts)
	})
}

// Checksum covers all that Prove has left in the folder for one part. If it is the same before
// Join as it was after Prove, nothing of the part has been lost, and Join will not have to search for it.
func (s Split) Checksum(part int) (string, error) { return subcube.Checksum(s.Dir, partFiles(part)) }

// Join checks the whole proof, on all of Options.Jobs. Whatever the parts have left out or got wrong, it
// searches for itself. The Bound, or else a witness that beats it, is added to what is known of the Question.
// The result is all that is known then.
func (s Split) Join(ctx context.Context, known *Known, options Options) (*Result, error) {
	r, err := s.run(ctx, options, splitFiles{wholeProofFiles, []string{""}}, func(j *subcubeJob, limit int64) error {
		if limit < j.floor() { // the root's own bound is as strong
			return nil
		}
		err := j.prove(ctx, limit, math.MaxInt64)
		if j.last.Searched > j.last.Work/4 && j.last.took > showEvery {
			j.note("The parts lacked %d%% of the proof, which was searched for while joining them.", min(100, 100*j.last.Searched/j.last.Work))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := known.adopt(r.ledger); err != nil {
		return nil, err
	}
	joined, result := r.result(), known.Result()
	result.RefutedBy, result.Group, result.Notes = joined.RefutedBy, joined.Group, joined.Notes
	return result, nil
}

// search grows trees without checking them. It returns a witness if it comes upon one that beats the Bound.
func (s Split) search(ctx context.Context, options Options, files splitFiles, grow func(context.Context, *subcube.Prover, int64) error) (beaten claim.Witness, err error) {
	_, err = s.run(ctx, options, files, func(j *subcubeJob, limit int64) error {
		var err error
		if limit >= j.floor() && limit < j.record() { // the root has not settled it
			err = j.despiteDamage(ctx, func(ctx context.Context) error { return j.takeSolution(ctx, limit, grow(ctx, j.prover, limit)) })
		}
		if j.record() <= limit {
			c, _ := j.ledger.Certificate()
			beaten = c.Witness
		}
		return err
	})
	return beaten, err
}

// run sets up the prover with the folder, and does some work with it.
func (s Split) run(ctx context.Context, options Options, files splitFiles, work func(j *subcubeJob, limit int64) error) (*run, error) {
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
	j, err := prepareSplit(ctx, r, files)
	if err != nil {
		return nil, err
	}
	_, limit := claim.Range(j.Cost)
	if s.Bound != nil {
		limit = j.CostOf(s.Bound) - 1
	}
	err = work(j, limit)
	if failure := j.store.Flush(); failure != nil {
		return nil, claim.Inputf("cannot write the parts of the proof: %v; make room and run it again", failure)
	}
	if errors.Is(err, subcube.ErrTooLarge) {
		return nil, claim.Limitf("%v", err)
	} else if err != nil && !errors.Is(err, errMoot) {
		return nil, err
	}
	return r, nil
}

func prepareSplit(ctx context.Context, r *run, files splitFiles) (*subcubeJob, error) {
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
	prepared, err := j.newSubcubeJob(ctx, files.own, files.read...)
	if prepared == nil {
		return nil, cmp.Or(err, ErrNoSubcubes)
	}
	return prepared, err
}
