package premises

import (
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/prooflog"
)

// An orbit lists all that some generators make of its first member, and how.
type orbit[T comparable] struct {
	members []T
	index   map[T]int
	links   []link
}

// A link says that a member is the image of an earlier one.
type link struct{ from, generator int }

func newOrbit[T comparable](first T, generators int, image func(generator int, member T) T) *orbit[T] {
	o := &orbit[T]{members: []T{first}, index: map[T]int{first: 0}, links: []link{{}}}
	for from := 0; from < len(o.members); from++ {
		for g := range generators {
			next := image(g, o.members[from])
			if _, known := o.index[next]; !known {
				o.index[next] = len(o.members)
				o.members, o.links = append(o.members, next), append(o.links, link{from, g})
			}
		}
	}
	return o
}

// carry moves a fact about the first member to any other, by that member's index.
// Declaring a symmetry makes the certifier read every row, so only generators are.
func (o *orbit[T]) carry(log *prooflog.Log, fact claim.ID, state func(generator int) []int64) func(index int) claim.ID {
	facts, declared := map[int]claim.ID{0: fact}, map[int]claim.ID{}
	return func(index int) claim.ID {
		var path []int
		for at := index; facts[at] == 0; at = o.links[at].from {
			path = append(path, at)
		}
		for _, at := range slices.Backward(path) {
			l := o.links[at]
			if declared[l.generator] == 0 {
				declared[l.generator] = log.Symmetry(state(l.generator))
			}
			facts[at] = log.Image(declared[l.generator], facts[l.from])
		}
		return facts[index]
	}
}
