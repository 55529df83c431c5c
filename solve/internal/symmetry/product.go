package symmetry

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"hatcheck/internal/group"
)

// productWithin serves a group that is larger than that of a product. Binary codes of radius 1
// have one, which mixes their places with the parity bit; and with one ternary place, its letters
// can be permuted on the odd words alone.
//
// It takes independent digits from the families, those that cut the rows least first, until the
// variables are all their words. It gives their frame with the order of its group, or nil unless all
// of that group are symmetries.
func productWithin(ctx context.Context, g *graph, families []*family) (*frame, *big.Int) {
	vars := g.model.Vars
	f := &frame{action: &action{supports: make([][]int32, vars), orbits: group.Orbits{Of: make([]int32, vars), Count: 1}}}
	families = slices.Clone(families)
	slices.SortStableFunc(families, func(a, b *family) int { return cmp.Compare(a.straddle*len(b.sets[0]), b.straddle*len(a.sets[0])) })
	// word numbers each variable's values in the digits so far, of which there are so many words.
	word, words := make([]int, vars), 1
	for colour, family := range families {
		for first := range family.sets {
			digit := partitionFrom(family.sets[first:], vars)
			if longer, independent := lengthen(word, words, digit); independent {
				word, words = longer, words*len(digit)
				f.addDigit(digit, int32(colour))
			}
		}
	}
	if words != vars {
		return nil, nil
	}
	form, err := f.automorphisms(ctx)
	if err != nil {
		return nil, nil
	}
	onVariables := f.onVariables()
	for _, generator := range form.Generators {
		if !g.keeps(onVariables(generator)) {
			return nil, nil
		}
		f.generators = append(f.generators, generator)
	}
	return f, form.Order()
}

// partitionFrom takes each set that meets none taken before it. It is nil unless those hold all the variables.
func partitionFrom(sets [][]int32, vars int) (parts [][]int32) {
	taken := make([]bool, vars)
	for _, set := range sets {
		if slices.ContainsFunc(set, func(v int32) bool { return taken[v] }) {
			continue
		}
		parts = append(parts, set)
		for _, v := range set {
			taken[v] = true
		}
	}
	if slices.Contains(taken, false) {
		return nil
	}
	return parts
}

// lengthen appends a digit, which may be nil, to each variable's word. The digit is independent
// of the others if all the longer words are equally common.
func lengthen(word []int, words int, digit [][]int32) (longer []int, independent bool) {
	if digit == nil || len(word)%(words*len(digit)) != 0 {
		return nil, false
	}
	longer, counts := make([]int, len(word)), make([]int, words*len(digit))
	for value, set := range digit {
		for _, v := range set {
			longer[v] = word[v] + words*value
			counts[longer[v]]++
		}
	}
	return longer, slices.Min(counts) == slices.Max(counts)
}

// addDigit makes a clique of points of these sets.
func (f *frame) addDigit(sets [][]int32, colour int32) {
	first := int32(len(f.colours))
	for _, set := range sets {
		point := int32(len(f.colours))
		f.colours = append(f.colours, colour)
		for other := first; other < point; other++ {
			f.edges = append(f.edges, [2]int32{point, other})
		}
		for _, v := range set {
			f.supports[v] = append(f.supports[v], point)
		}
	}
}
