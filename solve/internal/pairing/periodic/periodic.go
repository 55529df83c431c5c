// Package periodic finds the finite groups, and the maps of Z^d into them, from which
// a pairing of the infinite board might be lifted.
//
// A direction whose image has order L splits the group into lines of L classes, and
// each line needs ⌈L/(M−1)⌉ pairs. A map is of use only if there are classes enough
// for all these pairs.
package periodic

import (
	"cmp"
	"context"
	"math/big"
	"math/rand/v2"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

// Prime gives the least prime that the pairing paper's Theorem 3 can use, from 2n + 1 to M − 1.
func Prime(q claim.Pairing) (p int, ok bool) {
	for p = 2*len(q.Directions) + 1; p < q.M; p += 2 {
		if big.NewInt(int64(p)).ProbablyPrime(0) { // exact below 2^64
			return p, true
		}
	}
	return 0, false
}

// Groups lists by size the abelian groups of at most so many elements that might serve.
// Each is given by moduli that divide the one before, and no more of them than d.
func Groups(q claim.Pairing, size int) (groups []claim.Box) {
	var extend func(claim.Box)
	extend = func(group claim.Box) {
		groups = append(groups, group)
		last := group[len(group)-1]
		for next := 2; len(group) < len(q.Directions[0]) && next <= min(last, size/group.Cells()); next++ {
			if last%next == 0 {
				extend(append(slices.Clone(group), next))
			}
		}
	}
	for exponent := 2; exponent <= size; exponent++ {
		if len(q.Directions)*classesUsed(q, exponent, exponent) <= exponent {
			extend(claim.Box{exponent})
		}
	}
	slices.SortStableFunc(groups, func(a, b claim.Box) int { return cmp.Compare(a.Cells(), b.Cells()) })
	return groups
}

// classesUsed counts the classes that a direction of this order takes in a group of this size.
func classesUsed(q claim.Pairing, order, size int) int {
	return 2 * ((order + q.M - 2) / (q.M - 1)) * (size / order)
}

func demand(q claim.Pairing, p claim.Periodic) (classes int) {
	for _, direction := range q.Directions {
		// Every modulus divides the first, so the image embeds in a power of that cyclic group.
		image := p.Class(direction)
		for i := range image {
			image[i] *= p.Torus[0] / p.Torus[i]
		}
		classes += classesUsed(q, p.Torus[0]/append(image, p.Torus[0]).Divisor(), p.Torus.Cells())
	}
	return classes
}

// draws is how often Map redraws its part for each prime. For that theorem each draw
// succeeds with a chance above one half.
const draws = 64

// Map draws a map into one of the Groups that leaves room for all the pairs, or returns
// nil. The result has no links yet. By the Chinese remainder theorem the map is one for
// each prime, so these are redrawn one at a time and what is good in the others is kept.
func Map(ctx context.Context, q claim.Pairing, group claim.Box, random *rand.Rand) (*claim.Periodic, error) {
	best := claim.Periodic{Torus: group, Map: slices.Repeat([]claim.Vector{make(claim.Vector, len(q.Directions[0]))}, len(group))}
	least := demand(q, best)
	for range draws {
		for _, power := range primePowers(group[0]) {
			if err := scheduler.Yield(ctx); err != nil {
				return nil, err
			}
			next := claim.Periodic{Torus: group}
			for i, modulus := range group {
				row, part := slices.Clone(best.Map[i]), claim.Vector{modulus, power}.Divisor()
				for j := range row {
					row[j] = (row[j] + modulus/part*random.IntN(part)) % modulus
				}
				next.Map = append(next.Map, row)
			}
			if classes := demand(q, next); classes <= least {
				best, least = next, classes
			}
		}
		if least <= group.Cells() {
			return &best, nil
		}
	}
	return nil, nil
}

func primePowers(n int) (powers []int) {
	for p := 2; n > 1; p++ {
		power := 1
		for ; n%p == 0; n /= p {
			power *= p
		}
		if power > 1 {
			powers = append(powers, power)
		}
	}
	return powers
}

// Torus states the choice of links as a question on a torus, whose cells are the classes.
// Two more sides of length 1 keep its directions primitive and apart, as the images
// themselves need not be.
func Torus(q claim.Pairing, p claim.Periodic) claim.Pairing {
	torus := claim.Pairing{M: q.M, Torus: slices.Concat(p.Torus, claim.Box{1, 1})}
	for j, direction := range q.Directions {
		torus.Directions = append(torus.Directions, append(p.Class(direction), 1, j))
	}
	return torus
}

// Lift reads the links off a solution of the rows of Torus.
func Lift(q claim.Pairing, p claim.Periodic, x claim.Assignment) claim.Periodic {
	starts := Torus(q, p).Layout()
	for j, direction := range q.Directions {
		for class := range starts.Columns {
			if x.Value(starts.At(j, class)) {
				p.Links = append(p.Links, claim.Link{Class: p.Torus.Cell(class), Step: direction})
			}
		}
	}
	return p
}
