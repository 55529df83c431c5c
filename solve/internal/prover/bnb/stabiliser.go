package bnb

import (
	"errors"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/group"
	"hatcheck/internal/group/canon"
)

// A symmetry is an element of the search's group.
type symmetry struct {
	// images and sources are its action on the columns, and the inverse. A product has only sources.
	images, sources group.Permutation
	// points is its action on the group's points. A product keeps its factors until that is needed.
	points      group.Permutation
	last, first *symmetry
}

// after is the product "first b, then a". A nil b is the identity.
func (a *symmetry) after(b *symmetry) *symmetry {
	if b == nil {
		return a
	}
	return &symmetry{sources: group.Product(b.sources, a.sources), last: a, first: b}
}

func (a *symmetry) onPoints() group.Permutation {
	if a.points == nil {
		a.points = group.Product(a.last.onPoints(), a.first.onPoints())
	}
	return a.points
}

// A carrier is a symmetry that brings bounds to one node.
type carrier struct {
	*symmetry
	// hints are the open cases that are the images of those on which the bounds rest.
	hints []claim.ID
	// id is its number, once the proof has declared it.
	id claim.ID
}

func (c *carrier) declare(p *proof) claim.ID {
	if c.id == unwritten {
		c.id = p.declare(p.group, c.onPoints())
	}
	return c.id
}

// A stabiliser holds symmetries that permute the open cases of a node. Every bound there
// follows from those cases, so its image under any of these holds too.
type stabiliser struct {
	generators []*symmetry
	carriers   []carrier // one for each generator
	// orbits are those on the columns, and sizes holds the size of each.
	orbits group.Orbits
	sizes  []int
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
	var hints []claim.ID
	var marks []canon.Mark
	for i, column := range t.links {
		link := &t.constraints[t.goal+1+i]
		if count := link.limit[lower]; count > 0 {
			marks = append(marks, mark(len(t.columns)+column, lower, count))
		}
		for side := lower; side <= upper; side++ {
			if link.binds(side) {
				hints = append(hints, link.facts[side])
			}
		}
	}
	for place, b := range t.trail {
		if b.assumed {
			hints = append(hints, b.fact)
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
	g := &stabiliser{orbits: group.Singletons(len(t.columns)), spreadTo: 2 * len(t.columns)}
	for _, element := range form.Generators {
		onVariables := s.group.OnVariables(element)
		images := group.Tabulate(len(t.columns), func(column int) int { return int(t.columnOf[onVariables[t.columns[column][0]-1]]) })
		if slices.IsSorted(images) {
			continue // it moves no column
		}
		a := &symmetry{images: images, sources: group.Inverse(images), points: slices.Clone(element)}
		g.generators, g.carriers = append(g.generators, a), append(g.carriers, carrier{symmetry: a, hints: hints})
		g.orbits = g.orbits.Join(images)
	}
	if g.generators == nil {
		return nil, nil
	}
	g.sizes = make([]int, g.orbits.Count)
	for _, orbit := range g.orbits.Of {
		g.sizes[orbit]++
	}
	return g, nil
}

// orbitSize is that of a column's orbit, and 1 for a nil stabiliser.
func (g *stabiliser) orbitSize(column int) int {
	if g == nil {
		return 1
	}
	return g.sizes[g.orbits.Of[column]]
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
		for i, a := range g.generators {
			image := int(a.images[b.column])
			if b.side.sign()*(b.value-l.value[image][b.side]) <= 0 {
				continue
			}
			l.tighten(bound{column: image, side: b.side, value: b.value, reason: reason{carrier: &g.carriers[i], source: g.spreadTo}})
			if l.width(image) < 0 {
				return image, true
			}
		}
	}
	return 0, false
}
