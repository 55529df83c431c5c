package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"
	"sync"
	"time"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/solve/internal/prover/subcube"
)

// A Split is one proof, searched for in parts that need not run on one machine or at one time.
// Call Plan once, then Prove for each part, and then Join. Any of them can be stopped and called again.
// It is safe for concurrent use, and its fields must not change after the first call.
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

	mu sync.Mutex
	// planner, once it is set up, serves all the parts in this process. Its prover has the classes if listed is set.
	planner *subcubeJob
	listed  bool
	classes int
}

// ErrNoSubcubes says that a question cannot be the Question of a Split.
var ErrNoSubcubes = errors.New("the question's variables are not the words of a space, or are too many, so its proof has no classes to share out")

// CanSplit returns nil if a question can be that of a Split, and ErrNoSubcubes if it cannot.
func CanSplit(ctx context.Context, q claim.Question) error {
	_, err := prepareSplit(ctx, q, Options{})
	return err
}

// Plan finds the classes, and reports how many there are. It returns a witness instead, if it comes upon one that beats the Bound.
func (s *Split) Plan(ctx context.Context) (classes int, beaten claim.Witness, err error) {
	beaten, err = s.search(ctx, func(ctx context.Context, planner *subcubeJob) (err error) {
		_, classes, err = s.list(ctx, planner)
		return err
	})
	return classes, beaten, err
}

// Prove searches one part, numbered from 0, to its end, on so many cores; 0 is all of them. It
// returns a witness if it comes upon one that beats the Bound, and ctx.Err if it is stopped first.
func (s *Split) Prove(ctx context.Context, part, jobs int) (beaten claim.Witness, err error) {
	if part < 0 || part >= s.Parts {
		return nil, claim.Inputf("there is no part %d among %d", part, s.Parts)
	}
	return s.search(ctx, func(ctx context.Context, planner *subcubeJob) error {
		planned, _, err := s.list(ctx, planner)
		if err != nil {
			return err
		}
		store, err := subcube.OpenStore(s.Dir, partFiles(part), partFiles(part))
		if err != nil {
			return claim.Inputf("%v", err)
		}
		j := &subcubeJob{job: planner.job, store: store, prover: planned.With(store, cmp.Or(jobs, runtime.GOMAXPROCS(0)))}
		limit := s.limit(j)
		err = j.despiteDamage(ctx, func(ctx context.Context) error {
			return j.takeSolution(ctx, limit, j.prover.GrowPart(ctx, limit, part, s.Parts))
		})
		return cmp.Or(store.Flush(), err)
	})
}

func partFiles(part int) string { return fmt.Sprintf("part-%d-", part) }

// Checksum covers all that Prove has left in the folder for one part. If it is the same before
// Join as it was after Prove, nothing of the part has been lost, and Join will not have to search for it.
func (s *Split) Checksum(part int) (string, error) { return subcube.Checksum(s.Dir, partFiles(part)) }

// Join checks the whole proof, on so many cores; 0 is all of them. Whatever the parts have left out or got wrong,
// it searches for itself. The Bound, or else a witness that beats it, is added to what is known of the Question.
// The result is all that is known then.
func (s *Split) Join(ctx context.Context, known *Known, jobs int) (*Result, error) {
	const allFiles = ""
	j, err := s.prepare(ctx, jobs, allFiles)
	if err != nil {
		return nil, err
	}
	if s.isOpen(j) {
		err = j.prove(ctx, s.limit(j), math.MaxInt64)
	}
	if err := splitError(cmp.Or(j.store.Flush(), err)); err != nil {
		return nil, err
	}
	if j.last.Searched > j.last.Work/4 && j.last.took > showEvery {
		j.note("The parts lacked %d%% of the proof, which was searched for while joining them.", min(100, 100*j.last.Searched/j.last.Work))
	}
	if err := known.adopt(j.ledger); err != nil {
		return nil, err
	}
	joined, result := j.result(), known.Result()
	result.RefutedBy, result.Group, result.Notes = joined.RefutedBy, joined.Group, joined.Notes
	return result, nil
}

// limit is the greatest cost that the proof excludes.
func (s *Split) limit(j *subcubeJob) int64 {
	_, most := claim.Range(j.Cost)
	if s.Bound == nil {
		return most
	}
	return min(j.CostOf(s.Bound)-1, most)
}

// isOpen is false if the root's own bound is as strong, or a witness has beaten it.
func (s *Split) isOpen(j *subcubeJob) bool { return j.floor() <= s.limit(j) && s.limit(j) < j.record() }

// search grows trees without checking them. It returns a witness if it comes upon one that beats the Bound.
func (s *Split) search(ctx context.Context, grow func(ctx context.Context, planner *subcubeJob) error) (beaten claim.Witness, err error) {
	planner, err := s.setUp(ctx)
	if err != nil {
		return nil, err
	}
	limit, again := s.limit(planner), false
	if s.isOpen(planner) {
		err = planner.despiteDamage(ctx, func(ctx context.Context) error {
			if again { // the classes came from damaged files
				s.mu.Lock()
				s.listed = false
				s.mu.Unlock()
			}
			again = true
			return planner.takeSolution(ctx, limit, grow(ctx, planner))
		})
	}
	if planner.record() <= limit {
		c, _ := planner.ledger.Certificate()
		return c.Witness, nil
	}
	return nil, splitError(err)
}

func (s *Split) setUp(ctx context.Context) (_ *subcubeJob, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.planner == nil {
		s.planner, err = s.prepare(ctx, 1, wholeProofFiles)
	}
	return s.planner, err
}

// list gives a prover that has the classes, and their number.
func (s *Split) list(ctx context.Context, planner *subcubeJob) (planned *subcube.Prover, classes int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.listed {
		s.classes, err = planner.prover.Plan(ctx, s.limit(planner), s.Parts)
		err = cmp.Or(planner.store.Flush(), err)
		s.listed = err == nil
	}
	return planner.prover.With(planner.store, 1), s.classes, err
}

// splitError words the ways in which a step of a Split can end.
func splitError(err error) error {
	switch {
	case errors.Is(err, errMoot):
		return nil
	case errors.As(err, new(subcube.WriteError)):
		return claim.Inputf("cannot write the parts of the proof: %v; make room and run it again", err)
	case errors.Is(err, subcube.ErrTooLarge):
		return claim.Limitf("%v", err)
	}
	return err
}

// prepare sets up a prover with those of the folder's files whose names have the prefix.
func (s *Split) prepare(ctx context.Context, jobs int, prefix string) (*subcubeJob, error) {
	if s.Question == nil || s.Parts < 1 || s.Dir == "" || s.Bound != nil && s.Question.Goal().Sense == claim.Decide {
		return nil, claim.Inputf("a split needs a question, at least one part and a folder, and can have a bound only if its question asks for the best")
	}
	return prepareSplit(ctx, s.Question, Options{Jobs: jobs, Checkpoint: s.Dir}, prefix)
}

func prepareSplit(ctx context.Context, q claim.Question, options Options, read ...string) (*subcubeJob, error) {
	ledger, err := certify.NewLedger(q)
	if err := cmp.Or(err, options.validate()); err != nil {
		return nil, err
	}
	options.Solver, options.Jobs = "bnb", cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	r := newRun(ctx, q, options, ledger, func() {})
	problem, err := r.problem()
	if errors.As(err, new(claim.LimitError)) {
		return nil, ErrNoSubcubes
	} else if err != nil {
		return nil, err
	}
	j := job{run: r, Problem: problem}
	r.userModel = problem.Group == nil
	if j.seeksSymmetry() { // to its end, since all parts must find the same
		j = j.under(j.detect(ctx, time.Time{}))
	}
	if !j.splits() {
		return nil, cmp.Or(ctx.Err(), ErrNoSubcubes)
	}
	prepared, err := j.newSubcubeJob(ctx, wholeProofFiles, read...)
	if prepared == nil || err != nil {
		return nil, cmp.Or(err, ErrNoSubcubes)
	}
	return prepared, nil
}
