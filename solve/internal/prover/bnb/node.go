package bnb

import (
	"slices"

	"hatcheck/claim"
	"hatcheck/solve/internal/prover/simplex"
)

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
				s.fewOrbits = s.fewOrbits || s.depth == 0 && largeOrbit*n.group.count <= len(t.columns)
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
		contradiction, closed = s.proof.closeByPropagation(t.level)
		if closed {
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
		contradiction, closed, err = s.proof.closeByLP(s.ctx, t.level)
		if closed || err != nil {
			s.lpLeaves++
			return contradiction, closed, err
		}
		if s.digits != nil || !s.proof.fixByReducedCosts(t.level) {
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
	return s.digits != nil || len(s.system.model.Cost) > 0 || s.lpRuns < runsPerLeaf*(s.lpLeaves+1)+s.nodes/nodesPerTrial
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
	contradiction, err := s.refute(t, length, node{symmetric: g != nil, narrows: basis != nil && s.digits == nil})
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
