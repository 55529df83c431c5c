package hatgame

import (
	"slices"

	"hatcheck/claim"
)

// A word holds a 0 or a 1 for each coordinate.
type word []byte

func (x word) parity() (sum byte) {
	for _, bit := range x {
		sum ^= bit
	}
	return sum
}

// parities sums the first blocks of a word.
func (x word) parities(blocks, block int) word {
	p := make(word, blocks)
	for i := range p {
		p[i] = x[i*block:][:block].parity()
	}
	return p
}

// membership decides whether a word is in a certified set, without listing the set.
func membership(w claim.Witness) func(word) bool {
	if set, listed := w.(claim.VertexSet); listed {
		return func(x word) bool {
			var v claim.Vertex
			for _, bit := range x {
				v = v<<1 | claim.Vertex(bit)
			}
			return set.Has(v)
		}
	}
	r := reader{Recipe: w.(claim.Recipe), fibres: map[string][]claim.Equation{}}
	if r.Linear != nil {
		r.members = slices.Collect(r.Linear.Syndromes.All())
	} else {
		for _, fibre := range r.Fibred.Fibres {
			r.fibres[fibre.Point] = fibre.Equations
		}
	}
	return func(x word) bool { return r.has(len(r.Steps), x) }
}

// A reader follows a recipe backwards, from a word to its image in the first set. Stage i
// is the set after i steps.
type reader struct {
	claim.Recipe
	members []claim.Vertex
	fibres  map[string][]claim.Equation
}

func (r reader) has(stage int, x word) bool {
	if stage == 0 {
		if r.Linear != nil {
			return r.Linear.Syndromes.Has(r.syndrome(x))
		}
		return r.inFibre(x)
	}
	switch step := r.Steps[stage-1]; step.Op {
	case claim.OpPad:
		return r.has(stage-1, x[step.By:])
	case claim.OpMultiply:
		return r.has(stage-1, x.parities(len(x)/step.By, step.By))
	case claim.OpDouble:
		return r.has(stage-1, r.halve(stage, x)) && r.kept(stage, x)
	default:
		return !r.has(stage-1, x)
	}
}

func (r reader) syndrome(x word) (y claim.Vertex) {
	for c, column := range r.Linear.Columns {
		y ^= column * claim.Vertex(x[c])
	}
	return y
}

func (r reader) inFibre(x word) bool {
	point := x.parities(r.Fibred.Blocks, r.Fibred.Block)
	for i := range point {
		point[i] += '0'
	}
	equations, over := r.fibres[string(point)]
	return over && !slices.ContainsFunc(equations, func(e claim.Equation) bool {
		var sum byte
		for c, bit := range x {
			sum ^= bit & e.Mask[c]
		}
		return int(sum) != e.Value
	})
}

// halve gives the word under x, in the stage before a doubling.
func (r reader) halve(stage int, x word) word { return x.parities((len(x)-r.Steps[stage-1].By)/2, 2) }

// kept evaluates a doubling's equation at a word that lies over a member.
func (r reader) kept(stage int, x word) bool {
	paired := len(x) - r.Steps[stage-1].By
	sum := x[paired:].parity()
	for c := 0; c < paired; c += 2 {
		sum ^= x[c]
	}
	if stage <= len(r.Matchings) {
		sum ^= x[2*r.along(stage-1, stage-1, r.halve(stage, x))+1]
	}
	return sum == 0
}

// along gives the coordinate along which a member of a stage is matched, by the lift of a
// matching that no earlier step has used.
func (r reader) along(stage, matching int, x word) int {
	if stage > 0 {
		first := 2 * r.along(stage-1, matching, r.halve(stage, x))
		partner := slices.Clone(x)
		partner[first] ^= 1
		if r.kept(stage, partner) {
			return first
		}
		return first + 1
	}
	y, coordinates := r.syndrome(x), r.Matchings[matching]
	if x.parity() == 0 {
		at, _ := slices.BinarySearch(r.members, y)
		return coordinates[at]
	}
	at := 0
	for r.members[at]^r.Linear.Columns[coordinates[at]] != y {
		at++
	}
	return coordinates[at]
}
