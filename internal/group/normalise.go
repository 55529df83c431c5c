package group

import (
	"slices"

	"hatcheck/internal/wyrand"
)

const (
	// stepsPerPoint bounds a search for a normalising element. Another draw is cheaper than a long search.
	stepsPerPoint = 20
	// triesPerEdge is how many candidates for a conjugate are tried before the search backtracks.
	triesPerEdge = 3
)

// Normalising draws an element g of the group that normalises h, or returns nil if its
// short search finds none. If central is set, g commutes with all of h.
//
// The search chooses the images of the base points. For each generator a of h it keeps
// the elements that g·a·g⁻¹ may still be, and since g(a(p)) is such an element's image
// of g(p), each choice spreads over a whole orbit of h before the next is made.
func (c *Chain) Normalising(h *Subgroup, central bool, random *wyrand.Rand) Permutation {
	s := normaliser{
		chain: c, h: h, random: random, budget: stepsPerPoint * c.points,
		image: slices.Repeat(Permutation{-1}, c.points), taken: make([]bool, c.points),
		conjugates: make([][]Permutation, len(h.Generators)), products: make([]Permutation, len(c.levels)+1),
	}
	for i, a := range h.Generators {
		s.conjugates[i] = []Permutation{a}
		if !central {
			s.conjugates[i] = h.ofType(cycleType(a, make([]bool, c.points)))
		}
	}
	for depth := range s.products {
		s.products[depth] = Identity(c.points)
	}
	if !s.descend(0) {
		return nil
	}
	return s.products[len(c.levels)]
}

func (h *Subgroup) ofType(t uint64) (elements []Permutation) {
	for i, a := range h.elements {
		if h.types[i] == t {
			elements = append(elements, a)
		}
	}
	return elements
}

type normaliser struct {
	chain  *Chain
	h      *Subgroup
	random *wyrand.Rand
	budget int
	// image is g so far, with −1 for what is open, and known lists its points in order.
	image Permutation
	taken []bool
	known []int32
	// conjugates holds the candidates for each generator. Those ruled out lie past the
	// end of the slice, and cuts records the earlier lengths.
	conjugates [][]Permutation
	cuts       []cut
	// products holds, for each depth, an element that agrees with the choices above it.
	products []Permutation
}

type cut struct{ generator, length int }

// descend chooses the image of one base point.
func (s *normaliser) descend(depth int) bool {
	if depth == len(s.chain.levels) {
		return true
	}
	l, above := &s.chain.levels[depth], s.products[depth]
	known, cuts := len(s.known), len(s.cuts)
	open := make([]int32, 0, len(l.orbit))
	for _, p := range l.orbit {
		if target := above[p]; s.image[l.base] == target || s.image[l.base] < 0 && !s.taken[target] {
			open = append(open, p)
		}
	}
	for len(open) > 0 && s.budget > 0 {
		i := s.random.Below(len(open))
		product := compose(s.products[depth+1], above, l.to[open[i]])
		open[i], open = open[len(open)-1], open[:len(open)-1]
		fails := func(p int32) bool { return !s.assign(p, product[p]) }
		if !slices.ContainsFunc(l.settled, fails) && s.spread(known*len(s.conjugates), depth) {
			return true
		}
		s.undo(known, cuts)
	}
	return false
}

// spread follows the edges from known points along the generators, numbered point by
// point, starting with this one. Then it goes on to the next base point.
func (s *normaliser) spread(edge, depth int) bool {
	for count := len(s.conjugates); edge < len(s.known)*count; edge++ {
		p, i := s.known[edge/count], edge%count
		next := s.h.Generators[i][p]
		if s.image[next] >= 0 {
			if !s.require(i, s.image[p], s.image[next]) {
				return false
			}
			continue
		}
		if len(s.conjugates[i]) == 1 {
			if !s.assign(next, s.conjugates[i][0][s.image[p]]) {
				return false
			}
			continue
		}
		known, cuts := len(s.known), len(s.cuts)
		for try := 0; try < triesPerEdge && s.budget > 0; try++ {
			target := s.conjugates[i][s.random.Below(len(s.conjugates[i]))][s.image[p]]
			if s.assign(next, target) && s.spread(edge, depth) {
				return true
			}
			s.undo(known, cuts)
		}
		return false
	}
	return s.descend(depth + 1)
}

func (s *normaliser) assign(p, target int32) bool {
	if s.image[p] >= 0 || s.taken[target] {
		return s.image[p] == target
	}
	s.image[p] = target
	s.taken[target] = true
	s.known = append(s.known, p)
	s.budget--
	return true
}

// require keeps the conjugates of one generator that take from to to.
func (s *normaliser) require(generator int, from, to int32) bool {
	list, kept := s.conjugates[generator], 0
	for i, a := range list {
		if a[from] == to {
			list[i], list[kept] = list[kept], a
			kept++
		}
	}
	if kept < len(list) {
		s.cuts = append(s.cuts, cut{generator, len(list)})
		s.conjugates[generator] = list[:kept]
	}
	return kept > 0
}

func (s *normaliser) undo(known, cuts int) {
	for _, p := range s.known[known:] {
		s.taken[s.image[p]], s.image[p] = false, -1
	}
	for _, c := range slices.Backward(s.cuts[cuts:]) {
		s.conjugates[c.generator] = s.conjugates[c.generator][:c.length]
	}
	s.known, s.cuts = s.known[:known], s.cuts[:cuts]
	s.budget--
}
