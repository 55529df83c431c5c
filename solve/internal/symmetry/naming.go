package symmetry

import (
	"cmp"
	"slices"
)

// A naming holds families whose sets tell the variables of one orbit apart.
type naming struct {
	variables []int32
	// known holds all the families that have been found, smallest first, and chosen those in use.
	known, chosen []*family
	// points counts the chosen sets. While there are none, each variable is a point.
	points int
}

// consider takes note of one more family.
func (n *naming) consider(f *family, vars int) {
	n.known = append(n.known, f)
	slices.SortStableFunc(n.known, simpler)
	n.try(n.known, vars)
}

// maxLeaders bounds the families that finish puts first.
const maxLeaders = 12

// finish tries each of the simplest families before all others. The smallest do not always give
// the best points: the 3-cube is also the product of its 2 parities and its 4 diagonals.
func (n *naming) finish(vars int) {
	for _, f := range n.known[:min(len(n.known), maxLeaders)] {
		n.try(append([]*family{f}, n.known...), vars)
	}
}

// try takes families in this order until they tell the variables apart, and then drops those
// that the others make needless. It keeps the rest if they are the best so far.
func (n *naming) try(families []*family, vars int) {
	var chosen []*family
	classes := 1
	for _, f := range families {
		if classes == len(n.variables) {
			break
		}
		if finer := n.classes(append(chosen, f), vars); finer > classes {
			chosen, classes = append(chosen, f), finer
		}
	}
	if classes < len(n.variables) {
		return
	}
	for i := len(chosen) - 1; i >= 0; i-- {
		if rest := slices.Delete(slices.Clone(chosen), i, i+1); n.classes(rest, vars) == classes {
			chosen = rest
		}
	}
	points, members, straddle := measure(chosen)
	_, oldMembers, oldStraddle := measure(n.chosen)
	// Among equally many points, more members mean more digits with fewer values each.
	better := cmp.Or(cmp.Compare(points, n.points), cmp.Compare(oldMembers, members), cmp.Compare(straddle, oldStraddle)) < 0
	if better && points < len(n.variables) {
		n.chosen, n.points = chosen, points
	}
}

// measure adds up over all sets of the families.
func measure(families []*family) (sets, members, straddle int) {
	for _, f := range families {
		sets += len(f.sets)
		members += len(f.sets) * len(f.sets[0])
		straddle += len(f.sets) * f.straddle
	}
	return sets, members, straddle
}

// classes counts the variables that the sets of these families tell apart.
func (n *naming) classes(families []*family, vars int) int {
	names, point := make([]uint64, vars), int32(0)
	for _, f := range families {
		for _, set := range f.sets {
			for _, v := range set {
				names[v] += key(point)
			}
			point++
		}
	}
	distinct := make(map[uint64]bool, len(n.variables))
	for _, v := range n.variables {
		distinct[names[v]] = true
	}
	return len(distinct)
}
