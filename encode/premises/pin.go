package premises

import (
	"slices"

	"hatcheck/claim"
	"hatcheck/encode"
	"hatcheck/internal/prooflog"
)

// A pin sets one variable to 1. That is harmless when some row cannot hold with the
// variable's whole orbit at 0: on the cube, vertex 0 or a neighbour is in the set.
type pin struct {
	group *encode.Group
	orbit *orbit[int32] // of the pinned variable's index
	row   claim.Row
	fact  claim.ID // of that row
}

// Pinned adds a last row that pins a variable, if the problem's group allows it.
func (s Set) Pinned() Set {
	group := s.problem.Group
	if group == nil || len(group.Generators) == 0 || len(group.Generators) > claim.MaxTerms/max(s.problem.Vars, 1) {
		return s
	}
	moves := make([]encode.Permutation, len(group.Generators))
	for i, g := range group.Generators {
		moves[i] = group.OnVariables(g)
	}
	orbits := make([]*orbit[int32], s.problem.Vars)
	for v := range orbits {
		if orbits[v] == nil {
			o := newOrbit(int32(v), len(moves), func(g int, v int32) int32 { return moves[g][v] })
			for _, member := range o.members {
				orbits[member] = o
			}
		}
	}
	try := func(row claim.Row, fact claim.ID) {
		if o := demanded(row, orbits); o != nil && int(o.members[0]) < s.Vars && (s.pin == nil || len(o.members) > len(s.pin.orbit.members)) {
			s.pin = &pin{group, o, row, fact}
		}
	}
	for i, row := range s.problem.Rows {
		try(row, claim.RowID(i))
	}
	if s.goal >= 0 {
		try(s.Rows[s.goal], claim.GoalID)
	}
	if s.pin != nil {
		s.Rows = append(slices.Clip(s.Rows), claim.Clause(claim.Lit(s.pin.orbit.members[0]+1)))
	}
	return s
}

// demanded is the orbit in which a row demands a 1, or nil.
func demanded(row claim.Row, orbits []*orbit[int32]) (only *orbit[int32]) {
	if row.Bound <= 0 {
		return nil
	}
	for _, t := range row.Terms {
		switch o := orbits[t.Var-1]; {
		case t.Coef < 0:
		case len(o.members) == 1 || only != nil && o != only:
			return nil
		default:
			only = o
		}
	}
	return only
}

// spread derives a contradiction from the fact that the pinned variable is 0.
func (p *pin) spread(log *prooflog.Log, zero claim.ID) claim.ID {
	carry := p.orbit.carry(log, zero, func(g int) []int64 { return p.group.State(p.group.Generators[g]) })
	var hints []claim.ID
	for _, t := range p.row.Terms {
		if t.Coef > 0 {
			hints = append(hints, carry(p.orbit.index[int32(t.Var-1)]))
		}
	}
	return log.Clause(nil, append(hints, p.fact)...)
}
