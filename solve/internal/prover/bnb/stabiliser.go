package bnb

import (
	"errors"
	"slices"

	"hatcheck/claim"
	"hatcheck/encode"
	"hatcheck/internal/group/canon"
)

// A stabiliser holds symmetries that permute the open cases of a node. Every bound there
// follows from those cases, so its image under any of these holds too.
type stabiliser struct {
	group    *encode.Group
	elements []encode.Permutation
	// onColumns holds each element's action, and ids its number once the proof declares it.
	onColumns [][]int32
	ids       []claim.ID
	// hints are the open cases.
	hints []claim.ID
	// spreadTo is the length of the trail whose images are all on it.
	spreadTo int
}

// stabiliserBudget bounds the search for a node's symmetries. Any subgroup will do.
const stabiliserBudget = 1 << 22

// mark stands for a bound in a stage's frame. Columns past the stage's own are those of the stage above.
func mark(column int, s side, value int64) canon.Mark {
	return canon.Mark{Variable: int32(2*column) + int32(s), Colour: int32(2*value) + int32(s)}
}

// frameFor pins the digits that the stage does not tell apart, since permuting them
// would not move any column.
func (s *search) frameFor(t *stage) canon.Frame {
	frame := canon.Frame(*s.group.Frame)
	if s.splitting == nil { // the columns are the variables
		frame.Support = func(points []int32, marked int) []int32 { return s.group.Frame.Support(points, marked/2) }
		return frame
	}
	frame.Colours = slices.Clone(frame.Colours)
	unused := slices.Max(frame.Colours) + 1
	for point, digit := range s.splitting.digitOf {
		if digit >= t.depth {
			frame.Colours[point] = unused + int32(point)
		}
	}
	var supports [][]int32
	for depth := t.depth; depth >= max(t.depth-1, 0); depth-- {
		for _, variables := range s.stages[depth].columns {
			supports = append(supports, s.splitting.prefix(nil, int(variables[0])-1, depth))
		}
	}
	frame.Support = func(points []int32, marked int) []int32 { return append(points, supports[marked/2]...) }
	return frame
}

// stabiliser is nil if no symmetry of the node moves a column.
func (s *search) stabiliser(t *stage) (*stabiliser, error) {
	g := &stabiliser{group: s.group, spreadTo: 2 * len(t.columns)}
	var marks []canon.Mark
	for i, column := range t.links {
		link := &t.constraints[t.goal+1+i]
		if count := link.limit[lower]; count > 0 {
			marks = append(marks, mark(len(t.columns)+column, lower, count))
		}
		for side := lower; side <= upper; side++ {
			if link.binds(side) {
				g.hints = append(g.hints, link.facts[side])
			}
		}
	}
	for place, b := range t.trail {
		if b.assumed {
			g.hints = append(g.hints, b.fact)
			if !t.assumedTighter(place) {
				marks = append(marks, mark(b.column, b.side, b.value))
			}
		}
	}
	s.canon.Budget = stabiliserBudget
	form, err := s.canon.Stabiliser(s.ctx, t.frame, marks)
	if err != nil && !errors.Is(err, canon.ErrBudget) {
		return nil, err
	}
	for _, element := range form.Generators {
		onVariables, onColumns, moves := s.group.OnVariables(element), make([]int32, len(t.columns)), false
		for column, variables := range t.columns {
			onColumns[column] = t.columnOf[onVariables[variables[0]-1]]
			moves = moves || int(onColumns[column]) != column
		}
		if moves {
			g.elements, g.onColumns = append(g.elements, slices.Clone(element)), append(g.onColumns, onColumns)
		}
	}
	if g.ids = make([]claim.ID, len(g.elements)); len(g.elements) == 0 {
		return nil, nil
	}
	return g, nil
}

// assumedTighter reports whether a later case implies the one at this place of the trail.
func (l *level) assumedTighter(place int) bool {
	b := l.trail[place]
	for later := l.current[b.column][b.side]; later > place; later = l.trail[later].replaced {
		if l.trail[later].assumed {
			return true
		}
	}
	return false
}

// spread carries each bound round its orbit, and stops at a column whose bounds cross.
// A nil stabiliser does nothing.
func (g *stabiliser) spread(l *level) (column int, crossed bool) {
	for ; g != nil && g.spreadTo < len(l.trail); g.spreadTo++ {
		b := l.trail[g.spreadTo]
		for generator, images := range g.onColumns {
			image := int(images[b.column])
			if b.side.sign()*(b.value-l.value[image][b.side]) <= 0 {
				continue
			}
			l.tighten(bound{column: image, side: b.side, value: b.value, reason: reason{group: g, generator: generator, source: g.spreadTo}})
			if l.width(image) < 0 {
				return image, true
			}
		}
	}
	return 0, false
}

func (g *stabiliser) declare(p *proof, generator int) claim.ID {
	if g.ids[generator] == unwritten {
		g.ids[generator] = p.declare(g.group, g.elements[generator])
	}
	return g.ids[generator]
}

// declared lists the symmetries that the proof has declared; none for a nil stabiliser.
func (g *stabiliser) declared() []claim.ID {
	if g == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(g.ids), func(id claim.ID) bool { return id == unwritten })
}
