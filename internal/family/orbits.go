package family

import (
	"context"
	"math/big"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/group"
)

// Limits on the memory of an enumeration, in points held.
const (
	maxStabiliser = 1 << 26
	maxListed     = 1 << 27
)

// cosets holds a group: the elements that take a point to the least of its orbit are
// home[point], followed by each element of that least point's stabiliser.
type cosets struct {
	home        []group.Permutation
	stabilisers map[int32][]group.Permutation
	order       int64
}

func newCosets(ctx context.Context, points int, generators []group.Permutation) (*cosets, error) {
	g := &cosets{home: make([]group.Permutation, points), stabilisers: map[int32][]group.Permutation{}}
	for least := range int32(points) {
		if g.home[least] != nil {
			continue
		}
		g.home[least] = group.Identity(points)
		orbit := group.NewTree(least, len(generators), func(i int, point int32) int32 { return generators[i][point] })
		stabiliser := group.Trivial(points)
		for _, point := range orbit.Members {
			there := group.Inverse(g.home[point])
			for _, s := range generators {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				next, toNext := s[point], group.Product(s, there)
				if g.home[next] == nil {
					g.home[next] = group.Inverse(toNext)
				}
				// By Schreier's lemma, the ways round that return to the least point generate its stabiliser.
				if round := group.Product(g.home[next], toNext); !stabiliser.Has(round) {
					stabiliser = stabiliser.With(round, maxStabiliser/points)
				}
				if stabiliser == nil {
					return nil, claim.Limitf("the family's group of symmetries is too large to list; choose a smaller family")
				}
			}
		}
		g.stabilisers[least] = stabiliser.Elements()
		g.order = int64(len(orbit.Members) * stabiliser.Order())
	}
	return g, nil
}

// fixers counts the elements that fix a sorted list as a multiset. It gives 0 if some
// element takes it to a list that comes earlier in lexicographic order.
func (g *cosets) fixers(list []int32) (count int64) {
	moved, image := make([]int32, len(list)), make([]int32, len(list))
	for i, point := range list {
		least := g.home[point][point]
		if least < list[0] {
			return 0
		}
		if least > list[0] || i > 0 && point == list[i-1] {
			continue
		}
		for j, p := range list {
			moved[j] = g.home[point][p]
		}
		for _, s := range g.stabilisers[least] {
			for j, p := range moved {
				image[j] = s[p]
			}
			slices.Sort(image)
			switch slices.Compare(image, list) {
			case -1:
				return 0
			case 0:
				count++
			}
		}
	}
	return count
}

// leastLists gives, one after the other and in order, the least list of each orbit on the
// multisets of n points, and adds up the sizes of those orbits. Every beginning of a least
// list is one too, so only those are extended: Read's orderly generation.
func (g *cosets) leastLists(ctx context.Context, n int) (lists []int32, covered *big.Int, err error) {
	covered = new(big.Int)
	var extend func(list []int32, from int32)
	extend = func(list []int32, from int32) {
		for point := from; int(point) < len(g.home) && ctx.Err() == nil; point++ {
			longer := append(list, point)
			if fixers := g.fixers(longer); fixers > 0 && len(longer) < n {
				extend(longer, point)
			} else if fixers > 0 {
				lists = append(lists, longer...)
				covered.Add(covered, big.NewInt(g.order/fixers))
			}
		}
	}
	extend(make([]int32, 0, n), 0)
	return lists, covered, ctx.Err()
}
