package bnb

import (
	"errors"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/group"
	"hatcheck/internal/group/canon"
)

// A symmetry is an element of the search's group. A search with a group has one level, whose
// columns are the variables.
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
		c.id = p.declare(c.onPoints())
	}
	return c.id
}

// A stabiliser holds symmetries that permute the open cases of a node. Every bound there
// follows from those cases, so its image under any of these holds too.
type stabiliser struct {
	generators []*symmetry
	carriers   []carrier // one for each generator
	// orbits are those on the columns. There are count of them, and sizes holds each one's at its least column.
	orbits group.Forest
	sizes  []int32
	count  int
	// spreadTo is the length of the trail whose images are all on it.
	spreadTo int
}

// stabiliserBudget bounds the search for a node's symmetries. Any subgroup will do.
const stabiliserBudget = 1 << 22

// stabiliser is nil if no symmetry of the node is known that moves a column.
func (s *search) stabiliser(t *stage) (*stabiliser, error) {
	var hints []claim.ID
	for _, b := range s.path.cases {
		hints = append(hints, b.assumption.fact)
	}
	if hints == nil {
		return newStabiliser(s.symmetries(s.generators), nil, 2*len(t.columns)), nil
	}
	newest := s.path.cases[len(hints)-1]
	var inherited []*symmetry
	if newest.group != nil {
		moves := func(a *symmetry) bool { return int(a.images[newest.assumption.column]) != newest.assumption.column }
		inherited = slices.DeleteFunc(slices.Clone(newest.group.generators), moves)
	}
	if s.affordsFrame(len(inherited)) {
		return s.searchFrame(t, hints)
	}
	// The parent has spread its bounds under these already.
	return newStabiliser(inherited, hints, newest.length), nil
}

// stepCost is about how many cells of a tableau are updated in the time of one step on a frame.
const stepCost = 16

// affordsFrame reports whether to search the frame for a stabiliser with about so many generators.
// Where symmetry is incidental, such as a few pairs of equal columns, that may take only a part of the time.
func (s *search) affordsFrame(generators int) bool {
	frame := s.group.Frame
	if frame == nil {
		return false
	}
	if s.fewOrbits {
		return true
	}
	cost := stepCost * (generators + 2) * (len(frame.Colours) + 2*len(frame.Edges))
	if cost > s.credit {
		return false
	}
	s.credit -= cost
	return true
}

// searchFrame finds the stabiliser as the automorphisms of the frame with the open cases marked,
// each in the colour of its side.
func (s *search) searchFrame(t *stage, hints []claim.ID) (*stabiliser, error) {
	marks := slices.Clone(s.faceMarks)
	for _, b := range s.path.cases {
		marks = append(marks, canon.Mark{Variable: int32(b.assumption.column), Colour: int32(b.assumption.side)})
	}
	elements, err := s.automorphisms(marks)
	return newStabiliser(s.symmetries(elements), hints, 2*len(t.columns)), err
}

// automorphisms generate the stabiliser of the marks, or as much of it as the budget finds.
func (s *search) automorphisms(marks []canon.Mark) ([]group.Permutation, error) {
	s.canon.Budget = stabiliserBudget
	form, err := s.canon.Stabiliser(s.ctx, canon.Frame(*s.group.Frame), marks)
	if err != nil && !errors.Is(err, canon.ErrBudget) {
		return nil, err
	}
	elements := make([]group.Permutation, len(form.Generators))
	for i, element := range form.Generators {
		elements[i] = slices.Clone(element)
	}
	return elements, nil
}

// symmetries gives the action of those elements that move a variable.
func (s *search) symmetries(elements []group.Permutation) (moving []*symmetry) {
	for _, element := range elements {
		if images := s.group.OnVariables(element); !slices.IsSorted(images) {
			moving = append(moving, &symmetry{images: images, sources: group.Inverse(images), points: element})
		}
	}
	return moving
}

// newStabiliser is nil if there are no generators.
func newStabiliser(generators []*symmetry, hints []claim.ID, spreadTo int) *stabiliser {
	if len(generators) == 0 {
		return nil
	}
	columns := len(generators[0].images)
	g := &stabiliser{generators: generators, orbits: group.Forest(group.Identity(columns)), sizes: make([]int32, columns), spreadTo: spreadTo}
	for _, a := range generators {
		g.carriers = append(g.carriers, carrier{symmetry: a, hints: hints})
		for column, image := range a.images {
			if int(image) != column {
				g.orbits.Merge(int32(column), image)
			}
		}
	}
	for column := range int32(columns) {
		g.sizes[g.orbits.Least(column)]++
		if g.orbits.Least(column) == column {
			g.count++
		}
	}
	return g
}

// orbitSize is that of a column's orbit, and 1 for a nil stabiliser.
func (g *stabiliser) orbitSize(column int) int {
	if g == nil {
		return 1
	}
	return int(g.sizes[g.orbits.Least(int32(column))])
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
