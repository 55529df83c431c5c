package subcube

import (
	"errors"
	"math/big"
	"slices"

	"hatcheck/internal/group"
	"hatcheck/internal/group/canon"
)

// stabiliserBudget bounds the search for a node's symmetries. Any subgroup will do.
const stabiliserBudget = 1 << 22

// maxListed is the order up to which listing a group's elements, and sifting them at each branch,
// is quicker than to search for the stabiliser there.
const maxListed = 48

// A stabiliser holds symmetries that keep the case's counts and a node's ranges, and move a cell.
type stabiliser struct {
	mirrors []mirror
	// unknown says that the mirrors are not a list of all, so that a node below must search for its own.
	unknown bool
}

// quickTreeWork, for each cell, is several times what a search for the stabiliser costs. A case with few
// symmetries is first tried with those of its last digit alone, since most such trees are tiny.
const quickTreeWork = 30_000

var errNotQuick = errors.New("the tree is worth a search for all its symmetries")

// atTop gives what is known of a case's symmetries without a search. If that may not be all, it sets b.giveUpAt.
func (b *brancher) atTop() stabiliser {
	switch {
	case len(b.factors) == 0:
		return stabiliser{}
	case b.letters == nil || b.thorough:
		return stabiliser{unknown: true}
	case b.rigid(b.parent, b.statement.counts):
		return stabiliser{mirrors: b.letters}
	case b.ties <= maxTies:
		b.giveUpAt = quickTreeWork * int64(len(b.sizes))
		return stabiliser{mirrors: b.letters}
	}
	return stabiliser{unknown: true}
}

// stabilise finds the symmetries of the present ranges.
func (b *brancher) stabilise(above stabiliser) (own stabiliser, err error) {
	if above.unknown {
		form, err := b.searchStabiliser()
		if err != nil {
			return own, err
		}
		above = b.stabiliserOf(form)
		above.mirrors = slices.DeleteFunc(above.mirrors, func(m mirror) bool { return !b.keepsCounts(m) || slices.IsSorted(m.onCells) })
	}
	for _, m := range above.mirrors {
		if b.keepsRanges(m) {
			own.mirrors = append(own.mirrors, m)
		}
	}
	own.unknown = above.unknown && len(own.mirrors) > 0
	return own, nil
}

// stabiliserOf lists a small group whole, and a large one by its generators.
func (l *level) stabiliserOf(form canon.Form) (s stabiliser) {
	var generators []group.Permutation
	for _, generator := range form.Generators {
		generators = append(generators, generator)
	}
	elements := generators
	s.unknown = form.Key == nil || form.Order().Cmp(big.NewInt(maxListed)) > 0
	if !s.unknown {
		elements = closure(generators)
	}
	for _, element := range elements {
		s.mirrors = append(s.mirrors, l.mirrorOf(element))
	}
	return s
}

// closure lists the products of the generators, but for the identity.
func closure(generators []group.Permutation) []group.Permutation {
	elements := slices.Clone(generators)
	for next := 0; next < len(elements); next++ {
		for _, generator := range generators {
			product := group.Product(generator, elements[next])
			known := slices.ContainsFunc(elements, func(element group.Permutation) bool { return slices.Equal(element, product) })
			if !known && !slices.IsSorted(product) {
				elements = append(elements, product)
			}
		}
	}
	return elements
}

func (b *brancher) searchStabiliser() (canon.Form, error) {
	colours := map[span]int32{}
	b.marks = b.marks[:0]
	mark := func(cell int, s span) {
		if _, known := colours[s]; !known {
			colours[s] = int32(len(colours))
		}
		b.marks = append(b.marks, canon.Mark{Variable: int32(cell), Colour: colours[s]})
	}
	for cell, left := range b.ranges[:b.decided] {
		if left != b.natural[cell] {
			mark(cell, left)
		}
	}
	for cell, count := range b.statement.counts {
		if count > 0 {
			mark(len(b.sizes)+cell, span{count, -1}) // like no range
		}
	}
	b.canon.Budget = stabiliserBudget
	form, err := b.canon.Stabiliser(b.ctx, b.frame, b.marks)
	if errors.Is(err, canon.ErrBudget) {
		return form, nil
	}
	return form, err
}

func (b *brancher) keepsRanges(m mirror) bool {
	for cell, image := range m.onCells {
		if b.ranges[cell] != b.ranges[image] {
			return false
		}
	}
	return true
}

// keepsCounts reports whether a symmetry takes each family to one with the same total.
func (b *brancher) keepsCounts(m mirror) bool {
	for family, cells := range b.families {
		image := b.up[m.onCells[cells[0]]]
		if int(image) >= len(b.families) || b.statement.counts[image] != b.statement.counts[family] {
			return false
		}
		if slices.ContainsFunc(cells, func(cell int32) bool { return b.up[m.onCells[cell]] != image }) {
			return false
		}
	}
	return true
}
