package bnb

import (
	"context"
	"errors"
	"slices"

	"hatcheck/claim"
	"hatcheck/encode"
	"hatcheck/internal/group/canon"
	"hatcheck/internal/scheduler"
	"hatcheck/solve/internal/prover/simplex"
)

// errAbandoned ends a proof whose limit is no longer in question, or that has used up its leaves.
var errAbandoned = errors.New("the proof was abandoned")

// A search holds what lasts from one proof to the next, and the proof under way.
type search struct {
	ctx       context.Context
	ledger    Ledger
	system    *system
	splitting *splitting    // nil if the variables are the only level
	group     *encode.Group // nil if the proof may use no symmetry
	stages    []*stage      // built as the search first reaches them

	// generators generate the part of the group that keeps the cost. That is all of it, unless
	// this is the search of a face, whose variables the faceMarks mark.
	generators []encode.Permutation
	faceMarks  []canon.Mark
	canon      canon.Workspace

	// rootSystem has no cuts from faces, and rootPoint solves the LP that has no cuts at all.
	rootSystem *system
	rootPoint  point
	// facesAt is the number of nodes from which the faces are next searched.
	facesAt int

	// side is the one on which cases are opened, unless there is a reason for the other.
	side side
	// fewOrbits is set if symmetry matters more to branching than the LP does.
	fewOrbits bool
	// credit is the work that the search has earned for stabilisers, and not yet spent on them.
	credit int
	// nodes counts those of all proofs, lpRuns the LPs solved at them, and lpLeaves the nodes closed so.
	nodes, lpRuns, lpLeaves int
	// wastedNodes counts those of the dives that found nothing.
	wastedNodes int
	// bases holds a saved basis for each depth, and probed the one that strong branching returns to.
	bases  []*simplex.Basis
	probed simplex.Basis

	limit      int64
	leafBudget int
	proof      *proof
	tree       Tree
	depth      int
	path       *path // nil unless symmetries prune a search on the variables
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
	if s.group != nil && s.group.Frame != nil {
		t.frame, t.refuted = s.frameFor(t), map[string]refuted{}
	}
	return t, nil
}

// prove refutes the limit, or a lower one if it finds solutions on the way, within so many leaves.
func (s *search) prove(limit int64, leafBudget int) (Tree, error) {
	s.proof, s.tree, s.leafBudget = newProof(s.system), Tree{}, leafBudget
	s.proof.group = s.group
	if s.group != nil && s.splitting == nil {
		s.path = newPath(s.group, s.system.model.Vars)
	}
	for _, t := range s.stages {
		t.reset()
		clear(t.refuted)
	}
	s.aimAt(limit)
	s.reviseSide()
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

// entriesPerLook is the work between two looks at the ledger, each of which passes over the cost.
const entriesPerLook = 1 << 17

// catchUp lowers the limit to the ledger's ceiling, every so often. The steps so far stay
// valid, since a stronger goal only strengthens what was derived from it.
func (s *search) catchUp(t *stage) error {
	if s.tree.Leaves >= s.leafBudget {
		return errAbandoned
	}
	if s.nodes%(1+min(entriesPerLook/(1+t.lp.Cells()), 15)) != 0 {
		return nil
	}
	return s.lookAtLedger()
}

func (s *search) lookAtLedger() error {
	floor, ceiling := s.ledger.Open()
	if ceiling < s.limit {
		s.aimAt(ceiling)
	}
	if s.limit < floor {
		return errAbandoned
	}
	return scheduler.Yield(s.ctx)
}

// enter refutes a stage whose links are set.
func (s *search) enter(t *stage) (claim.ID, error) {
	for i := range t.constraints {
		t.enqueue(i)
	}
	return s.refute(t, len(t.trail), node{symmetric: s.group != nil && len(t.decided) > 1})
}

// A node is a place in the tree, with the cases that are open there.
type node struct {
	// symmetric is set while the node may have a stabiliser that has not been sought.
	symmetric bool
	group     *stabiliser
	// pruned is set once the embeddings of earlier nodes have been used.
	pruned bool
	// narrows is set if the LP may be narrowed, because the parent will restore its own.
	narrows bool
}

// refute derives a contradiction at the current node, and cuts the trail back to length.
// Each case that it refutes leaves a bound behind, until the node itself closes.
func (s *search) refute(t *stage, length int, n node) (contradiction claim.ID, err error) {
	defer func() { s.proof.Delete(t.undo(length)...) }()
	if s.path != nil {
		defer func(found int) { s.path.embeddings = s.path.embeddings[:found] }(len(s.path.embeddings))
	}
	for {
		s.nodes++
		s.credit += t.lp.Cells()
		if err := s.catchUp(t); err != nil {
			return 0, err
		}
		contradiction, closed, err := s.close(t, &n)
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
		if !slices.ContainsFunc(t.decided, func(column int) bool { return t.width(column) > 0 }) {
			return s.descend(t)
		}
		if n.symmetric {
			n.symmetric = false
			if n.group, err = s.stabiliser(t); err != nil {
				return 0, err
			}
			if n.group != nil {
				s.fewOrbits = s.fewOrbits || s.path != nil && s.depth == 0 && largeOrbit*n.group.count <= len(t.columns)
				continue
			}
		}
		branch, err := s.choose(t, n.group)
		if err != nil {
			return 0, err
		}
		if err := s.refuteCase(t, branch, n.group); err != nil {
			return 0, err
		}
	}
}

// close tightens the node's bounds, the cheap ways first, until it has a contradiction or nothing changes.
func (s *search) close(t *stage, n *node) (contradiction claim.ID, closed bool, err error) {
	t.enqueue(t.goal) // it may have tightened since the parent's turn
	for {
		if column, crossed := n.group.spread(t.level); crossed {
			return s.proof.crossing(t.level, column), true, nil
		}
		if contradiction, closed = s.proof.closeByPropagation(t.level); closed {
			return contradiction, true, nil
		}
		if s.path != nil && !n.pruned {
			known := len(s.path.embeddings)
			n.pruned = true
			n.symmetric = s.path.findEmbeddings() || n.symmetric
			if column, crossed := s.path.prune(t.level, known); crossed {
				return s.proof.crossing(t.level, column), true, nil
			}
			continue
		}
		if !s.lpPays() {
			return 0, false, nil
		}
		if n.narrows {
			t.lp.Narrow(t.implied)
		}
		s.lpRuns++
		if contradiction, closed, err = s.proof.closeByLP(s.ctx, t.level); closed || err != nil {
			s.lpLeaves++
			return contradiction, closed, err
		}
		if s.splitting != nil || !s.proof.fixByReducedCosts(t.level) {
			return 0, false, nil
		}
	}
}

const (
	// Without a cost, the LP is solved while it closes one node in runsPerLeaf, and otherwise at
	// one node in nodesPerTrial. On clauses it hardly ever knows more than propagation.
	runsPerLeaf, nodesPerTrial = 16, 256
)

func (s *search) lpPays() bool {
	return s.splitting != nil || len(s.system.model.Cost) > 0 || s.lpRuns < runsPerLeaf*(s.lpLeaves+1)+s.nodes/nodesPerTrial
}

// maxSavedCells bounds the tableaus that are saved along the path.
const maxSavedCells = 1 << 23

// saveBasis keeps a node's basis, if there is room. That is a far better start for its second
// case than the basis of some deep leaf.
func (s *search) saveBasis(t *stage) *simplex.Basis {
	if !s.lpPays() || (s.depth+1)*t.lp.Cells() > maxSavedCells {
		return nil
	}
	for len(s.bases) <= s.depth {
		s.bases = append(s.bases, new(simplex.Basis))
	}
	t.lp.Save(s.bases[s.depth])
	return s.bases[s.depth]
}

// refuteCase assumes a bound, refutes it, and leaves the opposite bound on the trail.
func (s *search) refuteCase(t *stage, b bound, g *stabiliser) error {
	length := len(t.trail)
	b.assumed, b.fact = true, s.proof.assume(assumption{t.level, b.column, b.side, b.value})
	if s.path != nil {
		s.path.open(b, length, g)
		defer func() { s.path.cases = s.path.cases[:len(s.path.cases)-1] }()
	}
	basis := s.saveBasis(t)
	t.expect(b)
	t.tighten(b)
	s.depth++
	contradiction, err := s.refute(t, length, node{symmetric: g != nil, narrows: basis != nil && s.splitting == nil})
	s.depth--
	if basis != nil {
		t.lp.Restore(basis)
	}
	if err != nil {
		return err
	}
	opposite := bound{column: b.column, side: b.side.other(), value: b.value - b.side.sign(), fact: s.proof.Close(b.fact, contradiction)}
	s.proof.Delete(contradiction)
	t.expect(opposite)
	t.tighten(opposite)
	return nil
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
	model := s.system.base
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
	return s.lookAtLedger()
}
