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
// put in the place of that level's.
func (l *level) projections(digits *Digits, coarse *level) []projection {
	type choice struct {
		word    word
		element group.Permutation
	}
	// The layers choose the digits to drop, one after another. Two choices that have dropped the
	// same ones so far can go on in the same ways, so one of them is enough.
	choices := map[uint64]choice{0: {element: group.Identity(len(digits.digitOf))}}
	for _, step := range l.layers {
		digit := digits.digitOf[step.Base]
		if digit < coarse.depth {
			break
		}
		longer := map[uint64]choice{}
		for _, set := range slices.Sorted(maps.Keys(choices)) {
			for _, point := range step.Orbit {
				c := choice{slices.Clone(choices[set].word), group.Product(choices[set].element, step.To[point])}
				if point != step.Base {
					c.word = append(c.word, step.factor[point])
				}
				dropped := set | 1<<digits.digitOf[c.element[step.Base]]
				if _, seen := longer[dropped]; !seen {
					longer[dropped] = c
				}
			}
		}
		choices = longer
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
