package subcube

import (
	"maps"
	"slices"

	"hatcheck/internal/group"
)

// A projection takes a distribution to a coarser level, along another choice of digits than
// the first ones. Whatever refutes a projection refutes the distribution.
type projection struct {
	// word brings the chosen digits to the front.
	word word
	// onto holds the coarse cell that each decided cell then adds to.
	onto []int32
}

// projections lists one projection onto an earlier level for each set of digits that symmetry can
// put in the place of that level's. The first is the plain one.
func (l *level) projections(digits *Digits, coarse *level) []projection {
	type choice struct {
		word    word
		element group.Permutation
	}
	kept := func(c choice) (set uint64) {
		for _, point := range coarse.points {
			set |= 1 << digits.digitOf[c.element[point]]
		}
		return set
	}
	plain := choice{element: group.Identity(len(digits.digitOf))}
	choices := map[uint64]choice{kept(plain): plain}
	for _, step := range l.layers {
		if digits.digitOf[step.Base] < coarse.depth {
			break
		}
		for _, set := range slices.Sorted(maps.Keys(choices)) {
			for _, point := range step.Orbit[1:] {
				c := choice{append(slices.Clone(choices[set].word), step.factor[point]), group.Product(choices[set].element, step.To[point])}
				if _, seen := choices[kept(c)]; !seen {
					choices[kept(c)] = c
				}
			}
		}
	}
	var list []projection
	for _, set := range slices.Sorted(maps.Keys(choices)) {
		p := projection{word: choices[set].word, onto: make([]int32, l.decided)}
		for cell, image := range l.product(p.word)[:l.decided] {
			p.onto[image] = coarse.cellOf[l.members[cell]]
		}
		list = append(list, p)
	}
	return list
}

// apply appends the counts of the coarse level's decided cells.
func (p projection) apply(projected, counts []int64, coarse *level) []int64 {
	projected = append(projected, make([]int64, coarse.decided)...)
	for cell, count := range counts {
		if int(p.onto[cell]) < coarse.decided {
			projected[p.onto[cell]] += count
		}
	}
	return projected
}
