package bnb

import (
	"slices"

	"hatcheck/claim"
	"hatcheck/encode"
	"hatcheck/internal/group/canon"
)

// maxRemembered keeps the refuted distributions within half of what a replay may hold.
// Only tests change it.
var maxRemembered = 1 << 24

// refuted is a contradiction that rests on the counts of one distribution and nothing
// else, with that distribution's canonical labelling of the points.
type refuted struct {
	fact      claim.ID
	labelling []int32
}

// descend refutes a distribution, all of whose counts are fixed, by the next stage.
//
// With symmetry it assumes the counts afresh for that, since the bounds that led here
// also speak of coarser subcubes, whose images need not be subcubes of this search.
func (s *search) descend(t *stage) (claim.ID, error) {
	next, err := s.stage(t.depth + 1)
	if err != nil {
		return 0, err
	}
	held := func(column int, side side) claim.ID { return s.proof.boundFact(t.level, t.current[column][side]) }
	if s.group == nil || len(t.decided) == 1 {
		next.link(t.level, held)
		return s.enter(next)
	}
	var marks []canon.Mark
	for _, column := range t.decided {
		if count := t.value[column][lower]; count > 0 {
			marks = append(marks, mark(column, lower, count))
		}
	}
	s.canon.Budget = 0
	form, err := s.canon.Stabiliser(s.ctx, t.frame, marks)
	if err != nil {
		return 0, err
	}
	key, labelling := string(form.Key), slices.Clone(form.Labelling)
	earlier, known := t.refuted[key]
	if !known {
		next.link(t.level, func(column int, side side) claim.ID {
			return s.proof.assume(assumption{t.level, column, side, t.value[column][side]})
		})
		contradiction, err := s.enter(next)
		if err != nil {
			return 0, err
		}
		earlier = refuted{s.proof.Clause(nil, contradiction), labelling} // the empty clause takes no room
		s.proof.Delete(contradiction)
		s.makeRoom()
		t.refuted[key] = earlier
	}
	var hints []claim.ID
	t.eachBound(func(column int, side side) { hints = append(hints, held(column, side)) })
	symmetry := s.proof.declare(s.group, canon.Map(earlier.labelling, labelling))
	defer s.proof.Delete(symmetry)
	return s.proof.Image(symmetry, earlier.fact, hints...), nil
}

// makeRoom forgets refuted distributions once they are too many: the finest first, which
// are the quickest to refute again.
func (s *search) makeRoom() {
	room := maxRemembered
	for _, t := range s.stages {
		if room -= len(t.refuted) * (8 + 2*len(t.decided)); room >= 0 || len(t.refuted) == 0 {
			continue
		}
		facts := make([]claim.ID, 0, len(t.refuted))
		for _, earlier := range t.refuted {
			facts = append(facts, earlier.fact)
		}
		slices.Sort(facts) // so that a run can be repeated
		s.proof.Delete(facts...)
		clear(t.refuted)
	}
}

// eachBound visits the bounds of the decided columns that are not just their natural range.
func (l *level) eachBound(visit func(column int, s side)) {
	for _, column := range l.decided {
		for s := lower; s <= upper; s++ {
			if l.trail[l.current[column][s]].replaced >= 0 {
				visit(column, s)
			}
		}
	}
}

// link states the counts of the level above, by the facts given.
func (l *level) link(above *level, fact func(column int, s side) claim.ID) {
	for i, column := range l.links {
		l.setLimits(l.goal+1+i, above.value[column])
		c := &l.constraints[l.goal+1+i]
		for s := lower; s <= upper; s++ {
			if c.binds(s) {
				c.facts[s] = fact(column, s)
			}
		}
	}
}

func (p *proof) declare(group *encode.Group, element encode.Permutation) claim.ID {
	p.symmetric = true
	return p.Symmetry(group.State(element))
}
