// Package codes converts between the forms of a witness that is a set of vertices, and a
// plain list of their numbers. It checks nothing: that is for package certify.
package codes

import (
	"slices"

	"hatcheck/claim"
)

// maxListed bounds the members of a set that is turned into a list.
const maxListed = 1 << 22

// Witness lists members in the form that suits the domain. A cube must be small enough for
// a claim.VertexSet.
func Witness(d claim.Domain, members []int) claim.Witness {
	switch {
	case d.Graph != nil:
		return append(claim.Subset{}, members...)
	case d.Space.IsCube():
		set, _ := claim.NewVertexSet(len(d.Space))
		for _, v := range members {
			set.Add(claim.Vertex(v))
		}
		return set
	}
	code := make(claim.Code, len(members))
	for i, v := range members {
		code[i] = d.Space.Word(v)
	}
	return code
}

// Members lists a certified set in increasing order. A recipe must be expanded first.
func Members(d claim.Domain, w claim.Witness) (members []int, err error) {
	order, err := d.Order()
	if err != nil {
		return nil, err
	}
	switch w := w.(type) {
	case claim.Subset:
		members = slices.Clone(w)
	case claim.VertexSet:
		for v := range w.All() {
			members = append(members, int(v))
		}
	case claim.Code:
		for _, word := range w {
			v, _ := d.Space.Number(word)
			members = append(members, v)
		}
	case claim.Cosets:
		return Members(d, claim.DirectSum{{Places: Places(len(d.Space)), Cosets: w}})
	case claim.DirectSum:
		if members = membersOfSum(d.Space, order, w); len(members) > maxListed {
			return nil, claim.Limitf("the code has more words than the limit of %d for a list", maxListed)
		}
	default:
		return nil, claim.Inputf("a witness of the form %q is not a list of vertices", w.Form())
	}
	slices.Sort(members)
	return members, nil
}

// Places lists 0..n−1.
func Places(n int) []int {
	places := make([]int, n)
	for i := range places {
		places[i] = i
	}
	return places
}

// membersOfSum stops once there are more than maxListed.
func membersOfSum(space claim.Space, order int, sum claim.DirectSum) []int {
	worth := make([]int, len(space))
	for place, letters := range space {
		order /= letters
		worth[place] = order
	}
	members := []int{0}
	for _, block := range sum {
		shorter := members
		members = nil
		for _, part := range membersOfBlock(block, worth) {
			for _, rest := range shorter {
				if members = append(members, part+rest); len(members) > maxListed {
					return members
				}
			}
		}
	}
	return members
}

// membersOfBlock numbers a block's words as words of the whole space that are 0 elsewhere.
func membersOfBlock(block claim.Block, worth []int) (members []int) {
	listed := map[int]bool{}
	for _, y := range block.Cosets.Syndromes {
		listed[y] = true
	}
	var extend func(filled, word, syndrome int)
	extend = func(filled, word, syndrome int) {
		if filled == len(block.Places) {
			if listed[syndrome] {
				members = append(members, word)
			}
			return
		}
		for letter, entry := range block.Cosets.Columns[filled] {
			if len(members) <= maxListed {
				extend(filled+1, word+letter*worth[block.Places[filled]], Add(block.Cosets.Moduli, syndrome, entry))
			}
		}
	}
	extend(0, 0, 0)
	return members
}

// Add adds two syndromes, each a numeral in the bases of the moduli.
func Add(moduli []int, a, b int) int {
	sum, worth := a+b, 1
	for i := len(moduli) - 1; a > 0 && b > 0; i-- {
		modulus := moduli[i]
		if worth *= modulus; a%modulus+b%modulus >= modulus {
			sum -= worth // the carry that the plain sum made
		}
		a, b = a/modulus, b/modulus
	}
	return sum
}
