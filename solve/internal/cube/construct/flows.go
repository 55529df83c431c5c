package construct

import (
	"slices"

	"hatcheck/claim"
)

// newFlowModel is the fibred model without twins. The labels of each block are then a
// flow of their own: a proper 3-colouring of the edges that are left once those of the
// block's direction are deleted, and the paths that this leaves are made single edges.
// That is an exact cover, and far easier than the whole model, but not every base has one.
func newFlowModel(base claim.VertexSet, k int) *fibredModel {
	f := newSignedEdges(base, k)
	for block := range base.N {
		f.colourWithout(block)
	}
	if k > 4 { // one colouring of all the edges serves every spare label
		f.colourWithout(base.N)
		for _, e := range f.inOrder {
			for len(e.labels) < base.N+k-4 {
				e.labels = append(e.labels, e.labels[base.N])
			}
		}
	}
	return f
}

// colourWithout gives each edge one more label, which is zero just in the given direction.
func (f *fibredModel) colourWithout(direction int) {
	next := map[*edge][]*edge{} // on the same path
	var forks [][]*edge
	for p := range f.base.All() {
		edges, _ := f.edgesAt(p)
		kept := slices.DeleteFunc(edges, func(e *edge) bool { return e.direction == direction })
		if len(kept) == 2 {
			a, b := kept[0], kept[1]
			next[a] = append(next[a], b)
			next[b] = append(next[b], a)
		} else {
			forks = append(forks, kept)
		}
	}
	colours := map[*edge][]claim.Lit{}
	var paint func(*edge, []claim.Lit)
	paint = func(e *edge, colour []claim.Lit) {
		if colours[e] == nil {
			colours[e] = colour
			for _, other := range next[e] {
				paint(other, colour)
			}
		}
	}
	for _, e := range f.inOrder {
		var label [2]claim.Lit
		if e.direction != direction {
			if colours[e] == nil {
				paint(e, []claim.Lit{f.fresh(), f.fresh(), f.fresh()})
				f.exactlyOne(colours[e]...)
			}
			label = [2]claim.Lit{-colours[e][0], -colours[e][1]} // (0,1), (1,0) or (1,1)
		}
		e.labels = append(e.labels, label)
	}
	for _, e := range forks {
		for c := range 3 {
			f.exactlyOne(colours[e[0]][c], colours[e[1]][c], colours[e[2]][c])
		}
	}
}

func (f *fibredModel) exactlyOne(positive ...claim.Lit) {
	var terms []claim.Term
	for _, l := range positive {
		terms = append(terms, claim.Term{Coef: 1, Var: l.Var()})
	}
	f.Rows = append(f.Rows, claim.Exactly(terms, 1))
}
