// Package affine finds the linear parts of the symmetries of couples and pairings:
// the multipliers of a list of differences, and the point symmetries of a set of directions.
package affine

import "hatcheck/claim"

// Listed counts how often each residue is among the differences.
func Listed(q claim.Couples) []int32 {
	listed := make([]int32, q.P)
	for _, d := range q.Differences {
		listed[q.Residue(d)]++
	}
	return listed
}

// Difference gives the difference that a couple of difference d has after its seats are
// multiplied by a. That is ad, unless the list calls for −ad and so the two change places.
func Difference(listed []int32, a, d int) (image int, reversed bool) {
	image = a * d % len(listed)
	if listed[image] == listed[d] {
		return image, false
	}
	return len(listed) - image, true
}

// Multipliers lists the units a such that ±ad are listed as often as ±d, for every d.
// They form a group that holds −1.
func Multipliers(q claim.Couples) (all, generators []int) {
	p, listed := q.P, Listed(q)
	counts := func(d int) [2]int32 { return [2]int32{min(listed[d], listed[p-d]), max(listed[d], listed[p-d])} }
	var distinct []int
	for d, times := range listed {
		if times > 0 {
			distinct = append(distinct, d)
		}
	}
	preserves := func(a int) bool {
		for _, d := range distinct {
			if image := a * d % p; image == 0 || counts(image) != counts(d) {
				return false
			}
		}
		return claim.Vector{a, p}.Divisor() == 1
	}
	all = []int{1}
	known := make([]bool, p)
	known[1] = true
	for a := p - 1; a > 1; a-- {
		if known[a] || !preserves(a) {
			continue
		}
		generators = append(generators, a)
		for i := 0; i < len(all); i++ {
			if product := all[i] * a % p; !known[product] {
				known[product] = true
				all = append(all, product)
			}
		}
	}
	return all, generators
}
