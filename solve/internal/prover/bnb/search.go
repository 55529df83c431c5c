package bnb

import (
	"context"
	"errors"
	"math"
	"slices"

	"hatcheck/claim"
	"hatcheck/encode"
	"hatcheck/internal/group/canon"
	"hatcheck/internal/scheduler"
	"hatcheck/solve/internal/prover/simplex"
)

// errOvertaken abandons a proof whose limit is no longer in question.
var errOvertaken = errors.New("the bound has been settled otherwise")

// A search holds what lasts from one proof to the next, and the proof under way.
type search struct {
	ctx       context.Context
	ledger    Ledger
	system    *system
	splitting *splitting    // nil if the variables are the only level
	group     *encode.Group // nil if the proof may use no symmetry
	stages    []*stage      // built as the search first reaches them

	canon canon.Workspace

	limit int64
	proof *proof
	tree  Tree
	nodes int
}

// A stage is a level in its place in the search.
type stage struct {
	*level
	depth int
	last  bool
	// frame presents the symmetries that keep the stage's columns.
	frame canon.Frame
	// refuted holds the distributions over the columns that are known to fail, by canonical key.
	refuted map[string]refuted
}

func (s *search) stage(depth int) (*stage, error) {
	if depth < len(s.stages) {
		return s.stages[depth], nil
	}
	t := &stage{depth: depth, last: s.splitting == nil || depth == s.splitting.digits}
	colour, maxCells := distinct, maxWhole
	if s.splitting != nil {
		maxCells = maxSubcube
	}
	if !t.last {
		colour = func(v int) uint64 { return s.splitting.subcube(v, depth) }
	}
	q, err := refine(s.ctx, s.system, colour, maxCells)
	if err != nil {
		return nil, err
	}
	var above *level
	if depth > 0 {
		above = s.stages[depth-1].level
	}
	if t.level, err = newLevel(s.ctx, s.system, q, above, !t.last); err != nil {
		return nil, err
	}
	t.aimAt(s.limit)
	s.stages = append(s.stages, t)
	if s.group != nil {
		t.frame, t.refuted = s.frameFor(t), map[string]refuted{}
	}
	return t, nil
}

// prove refutes the limit, or a lower one if it finds solutions on the way.
func (s *search) prove(limit int64) (Tree, error) {
	s.proof, s.tree = newProof(s.system), Tree{}
	for _, t := range s.stages {
		t.reset()
		clear(t.refuted)
	}
	s.aimAt(limit)
	first, err := s.stage(0)
	if err != nil {
		return s.tree, err
	}
	contradiction, err := s.enter(first)
	if err != nil {
		return s.tree, err
	}
	s.tree.Symmetric = s.proof.symmetric
	return s.tree, s.ledger.Refuted(s.limit, s.proof.QED(contradiction), s.tree)
}

func (s *search) aimAt(limit int64) {
	s.limit = limit
	for _, t := range s.stages {
		t.aimAt(limit)
	}
}

// catchUp lowers the limit to the ledger's ceiling. The steps so far stay valid, since
// a stronger goal only strengthens what was derived from it.
func (s *search) catchUp() error {
	floor, ceiling := s.ledger.Open()
	if ceiling < s.limit {
		s.aimAt(ceiling)
	}
	if s.limit < floor {
		return errOvertaken
	}
	return scheduler.Yield(s.ctx)
}

// enter refutes a stage whose links are set.
func (s *search) enter(t *stage) (claim.ID, error) {
	for i := range t.constraints {
		t.enqueue(i)
	}
	return s.refute(t, len(t.trail), s.group != nil && len(t.decided) > 1)
}

// refute derives a contradiction at the current node, and cuts the trail back to length.
// Each case that it refutes leaves a bound behind, until the node itself closes.
func (s *search) refute(t *stage, length int, symmetric bool) (contradiction claim.ID, err error) {
	var group *stabiliser
	defer func() {
		s.proof.Delete(t.undo(length, group.declared())...)
	}()
	for sought := false; ; {
		if s.nodes++; s.nodes%16 == 0 {
			if err := s.catchUp(); err != nil {
				return 0, err
			}
		}
		if column, crossed := group.spread(t.level); crossed {
			s.tree.Leaves++
			return s.proof.crossing(t.level, column), nil
		}
		t.enqueue(t.goal) // it may have tightened since the parent's turn
		contradiction, closed, err := s.closeNode(s.proof, t.level)
		if closed || err != nil {
			s.tree.Leaves++
			return contradiction, err
		}
		if x := s.rounded(t); x != nil {
			if err := s.offer(x); err != nil {
				return 0, err
			}
			continue
		}
		branch, open := t.choose(s.score())
		if !open {
			return s.descend(t)
		}
		if symmetric && !sought {
			sought = true
			if group, err = s.stabiliser(t); err != nil {
				return 0, err
			}
			if symmetric = group != nil; symmetric {
				continue
			}
		}
		if err := s.refuteCase(t, branch, symmetric); err != nil {
			return 0, err
		}
	}
}

func (s *search) score() func(*level, int, float64) float64 {
	if s.splitting != nil {
		return (*level).narrowest
	}
	return (*level).costliest
}

// refuteCase assumes a bound, refutes it, and leaves the opposite bound on the trail.
func (s *search) refuteCase(t *stage, b bound, symmetric bool) error {
	length := len(t.trail)
	b.assumed, b.fact = true, s.proof.assume(assumption{t.level, b.column, b.side, b.value})
	t.expect(b)
	t.tighten(b)
	contradiction, err := s.refute(t, length, symmetric)
	if err != nil {
		return err
	}
	opposite := bound{column: b.column, side: b.side.other(), value: b.value - b.side.sign(), fact: s.proof.Close(b.fact, contradiction)}
	s.proof.Delete(contradiction)
	t.expect(opposite)
	t.tighten(opposite)
	return nil
}

// closeNode tries propagation and then the LP.
func (s *search) closeNode(p *proof, l *level) (contradiction claim.ID, closed bool, err error) {
	if conflict, found := l.propagate(); found {
		l.learn(math.Inf(1))
		return p.conflict(l, conflict), true, nil
	}
	for range 2 {
		status, err := l.lp.Solve(s.ctx)
		if err != nil {
			return 0, false, err
		}
		if status == simplex.Optimal {
			l.learn(l.cost())
			break
		}
		if status == simplex.Infeasible {
			if contradiction, ok := p.farkas(l); ok {
				l.learn(math.Inf(1))
				return contradiction, true, nil
			}
		}
		l.lp.Reset() // numerical trouble: once more from a clean basis, and then just branch
	}
	return 0, false, nil
}

// rounded is the LP's solution in whole numbers within the bounds, if that meets the rows
// and the goal at the last stage, and otherwise nil.
func (s *search) rounded(t *stage) claim.Assignment {
	if !t.last {
		return nil
	}
	x := make(claim.Assignment, len(t.value))
	for v, value := range t.value {
		x[v] = value[lower] == 1 || value[upper] == 1 && t.lp.Value(v) > 0.5
	}
	model := s.system.model
	if x.Sum(model.Cost) > s.limit || slices.ContainsFunc(model.Rows, func(row claim.Row) bool { return !x.Satisfies(row) }) {
		return nil
	}
	return x
}

// offer reports a solution, and aims below it.
func (s *search) offer(x claim.Assignment) error {
	if err := s.ledger.Found(x); err != nil {
		return err
	}
	s.aimAt(x.Sum(s.system.model.Cost) - 1)
	return s.catchUp()
}
