package premises

import (
	"slices"

	"hatcheck/claim"
	"hatcheck/encode"
	"hatcheck/internal/group"
	"hatcheck/internal/prooflog"
)

// A pin sets one variable to 1. That is harmless when some row cannot hold with the
// variable's whole orbit at 0: on the cube, vertex 0 or a neighbour is in the set.
type pin struct {
	group *encode.Group
	orbit *group.Tree[int32] // of the pinned variable's index
	row   claim.Row
	fact  claim.ID // of that row
}

// Pinned adds a last row that pins a variable, if the problem's group allows it.
func (s Set) Pinned() Set {
	symmetries := s.problem.Group
	if symmetries == nil || len(symmetries.Generators) == 0 || len(symmetries.Generators) > claim.MaxTerms/max(s.problem.Vars, 1) {
		return s
	}
	moves := make([]encode.Permutation, len(symmetries.Generators))
	for i, g := range symmetries.Generators {
		moves[i] = symmetries.OnVariables(g)
	}
	orbits := make([]*group.Tree[int32], s.problem.Vars)
	for v := range orbits {
		if orbits[v] == nil {
			o := group.NewTree(int32(v), len(moves), func(g int, v int32) int32 { return moves[g][v] })
			for _, member := range o.Members {
				orbits[member] = o
			}
		}
	}
	try := func(row claim.Row, fact claim.ID) {
		if o := demanded(row, orbits); o != nil && int(o.Members[0]) < s.Vars && (s.pin == nil || len(o.Members) > len(s.pin.orbit.Members)) {
			s.pin = &pin{symmetries, o, row, fact}
		}
	}
	for i, row := range s.problem.Rows {
		try(row, claim.RowID(i))
	}
	if s.goal >= 0 {
		try(s.Rows[s.goal], claim.GoalID)
	}
	if s.pin != nil {
		s.Rows = append(slices.Clip(s.Rows), claim.Clause(claim.Lit(s.pin.orbit.Members[0]+1)))
	}
	return s
}

// demanded is the orbit in which a row demands a 1, or nil.
func demanded(row claim.Row, orbits []*group.Tree[int32]) (only *group.Tree[int32]) {
	if row.Bound <= 0 {
		return nil
	}
	for _, t := range row.Terms {
		switch o := orbits[t.Var-1]; {
		case t.Coef < 0:
		case len(o.Members) == 1 || only != nil && o != only:
			return nil
		default:
			only = o
		}
	}
	return only
}

// spread derives a contradiction from the fact that the pinned variable is 0.
func (p *pin) spread(log *prooflog.Log, zero claim.ID) claim.ID {
	carry := carrier(p.orbit.Links, log, zero, func(g int) []int64 { return p.group.State(p.group.Generators[g]) })
	var hints []claim.ID
	for _, t := range p.row.Terms {
		if t.Coef > 0 {
			hints = append(hints, carry(p.orbit.Index[int32(t.Var-1)]))
		}
	}
	return log.Clause(nil, append(hints, p.fact)...)
}
