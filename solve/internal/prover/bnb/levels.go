package bnb

import "hatcheck/claim"

// A stage is a level in its place in the search. Without digits there is only one.
type stage struct {
	*level
	depth int
	// last is set for the level of the variables themselves.
	last bool
}

// stage builds a stage when the search first reaches it.
func (s *search) stage(depth int) (*stage, error) {
	if depth < len(s.stages) {
		return s.stages[depth], nil
	}
	t, colour, maxCells := &stage{depth: depth, last: true}, distinct, maxWhole
	if s.digits != nil {
		t.last, maxCells = depth == s.digits.Count, maxSubcube
		colour = func(v int) uint64 { return s.digits.Subcube(v, depth) }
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
	return t, nil
}

// enter refutes a stage whose links are set.
func (s *search) enter(t *stage) (claim.ID, error) {
	for i := range t.constraints {
		t.enqueue(i)
	}
	return s.refute(t, len(t.trail), node{symmetric: s.group != nil})
}

// descend refutes a distribution, all of whose counts are fixed, by the next stage.
func (s *search) descend(t *stage) (claim.ID, error) {
	next, err := s.stage(t.depth + 1)
	if err != nil {
		return 0, err
	}
	for i, column := range next.links {
		next.setLimits(next.goal+1+i, t.value[column])
		link := &next.constraints[next.goal+1+i]
		for side := lower; side <= upper; side++ {
			if link.binds(side) {
				link.facts[side] = s.proof.boundFact(t.level, t.current[column][side])
			}
		}
	}
	return s.enter(next)
}
