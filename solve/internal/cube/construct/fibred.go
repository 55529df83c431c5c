package construct

import (
	"slices"

	"hatcheck/claim"
)

// A fibredModel asks for equations that make a perfect cell out of a base cell which
// induces a cubic graph. docs/27-5.md shows why its conditions are enough.
//
// An edge of the base carries a sign, and a label in F_2² for each block of four
// coordinates and for each three spare ones. The labels make a mask χ, and an edge of
// direction i imposes χ·x = sign + p_i on the fibres over both its ends.
type fibredModel struct {
	claim.Model
	base    claim.VertexSet
	k       int
	edges   map[edgeKey]*edge
	inOrder []*edge
}

// An edgeKey is an edge's end with p_i = 0, and its direction i.
type edgeKey struct {
	low       claim.Vertex
	direction int
}

type edge struct {
	edgeKey
	sign claim.Lit
	// labels are pairs of bits, where the literal 0 is always false.
	labels [][2]claim.Lit
	// twins hold, for each block, the twinnings that make its label zero.
	twins [][]claim.Lit
	// twinnings are all that the edge can be in; it is in one, or single.
	twinnings []claim.Term
}

// fibredDimension is that of the perfect cell over a cubic cell of the m-cube.
func fibredDimension(m, k int) int { return 4*m + 3*(k-4) }

// newSignedEdges begins a model over the cell of a (k, m − 3)-regular partition: its edges
// have signs, which make the three right-hand sides at each point add up to zero.
func newSignedEdges(base claim.VertexSet, k int) *fibredModel {
	f := &fibredModel{base: base, k: k, edges: map[edgeKey]*edge{}}
	for p := range base.All() {
		for i := range base.N {
			if p&f.unit(i) == 0 && base.Has(p^f.unit(i)) {
				e := &edge{edgeKey: edgeKey{p, i}, sign: f.fresh()}
				f.edges[e.edgeKey] = e
				f.inOrder = append(f.inOrder, e)
			}
		}
	}
	for p := range base.All() {
		_, values := f.edgesAt(p)
		f.sumIsZero(values[0], values[1], values[2])
	}
	return f
}

// newTwinModel is the whole fibred model, in which an edge is single or has a twin.
func newTwinModel(base claim.VertexSet, k int) *fibredModel {
	f := newSignedEdges(base, k)
	for _, e := range f.inOrder {
		e.twins = make([][]claim.Lit, base.N+k-4)
		for range e.twins {
			e.labels = append(e.labels, [2]claim.Lit{f.fresh(), f.fresh()})
		}
	}
	for p := range base.All() {
		e, _ := f.edgesAt(p)
		for block := range e[0].labels {
			for bit := range 2 {
				f.sumIsZero(e[0].labels[block][bit], e[1].labels[block][bit], e[2].labels[block][bit])
			}
		}
	}
	for _, e := range f.inOrder {
		for j := range base.N {
			for l := range j {
				twin := f.edges[edgeKey{e.low ^ f.unit(j) ^ f.unit(l), e.direction}]
				if twin != nil && twin.low > e.low {
					f.allowTwins(e, twin, j, l)
				}
			}
		}
	}
	for _, e := range f.inOrder {
		f.placeZeros(e)
	}
	return f
}

func (f *fibredModel) unit(i int) claim.Vertex { return 1 << (f.base.N - 1 - i) }

func (f *fibredModel) fresh() claim.Lit {
	f.Vars++
	return claim.Lit(f.Vars)
}

func (f *fibredModel) clause(lits ...claim.Lit) { f.Rows = append(f.Rows, claim.Clause(lits...)) }

func (f *fibredModel) sumIsZero(a, b, c claim.Lit) {
	f.clause(-a, -b, -c)
	f.clause(-a, b, c)
	f.clause(a, -b, c)
	f.clause(a, b, -c)
}

// edgesAt lists the three edges at a point, and the right-hand side of each there.
func (f *fibredModel) edgesAt(p claim.Vertex) (edges []*edge, values []claim.Lit) {
	for i := range f.base.N {
		e := f.edges[edgeKey{p &^ f.unit(i), i}]
		if e == nil {
			continue
		}
		edges = append(edges, e)
		if e.low == p {
			values = append(values, e.sign)
		} else {
			values = append(values, -e.sign)
		}
	}
	return edges, values
}

// allowTwins lets two parallel edges, apart in blocks j and l, cancel each other.
func (f *fibredModel) allowTwins(a, b *edge, j, l int) {
	twinned := f.fresh()
	equal := func(x, y claim.Lit) {
		f.clause(-twinned, -x, y)
		f.clause(-twinned, x, -y)
	}
	equal(a.sign, -b.sign)
	for block, label := range a.labels {
		equal(label[0], b.labels[block][0])
		equal(label[1], b.labels[block][1])
	}
	for _, e := range []*edge{a, b} {
		e.twins[j] = append(e.twins[j], twinned)
		e.twins[l] = append(e.twins[l], twinned)
		e.twinnings = append(e.twinnings, claim.Term{Coef: 1, Var: twinned.Var()})
	}
}

// placeZeros makes a label zero just on the edge's own block, and on the two blocks
// that part it from its twin.
func (f *fibredModel) placeZeros(e *edge) {
	if len(e.twinnings) > 1 {
		f.Rows = append(f.Rows, claim.AtMost(e.twinnings, 1))
	}
	for block, label := range e.labels {
		if block == e.direction {
			f.clause(-label[0])
			f.clause(-label[1])
			continue
		}
		f.clause(slices.Concat(label[:], e.twins[block])...)
		for _, twinned := range e.twins[block] {
			f.clause(-twinned, -label[0])
			f.clause(-twinned, -label[1])
		}
	}
}

// decode reads the set off a solution. Label (a, c) is the mask (a, c, a + c), followed
// on a block by 0.
func (f *fibredModel) decode(x claim.Assignment) claim.Recipe {
	value := func(l claim.Lit) byte {
		if l != 0 && x.Value(l.Var()) == (l > 0) {
			return 1
		}
		return 0
	}
	m := f.base.N
	set := claim.Fibred{D1: f.k, D2: fibredDimension(m, f.k), Blocks: m, Block: 4, Spare: 3 * (f.k - 4)}
	for p := range f.base.All() {
		fibre := claim.Fibre{Point: p.Word(m)}
		edges, values := f.edgesAt(p)
		for i, e := range edges[:2] {
			var mask []byte
			for block, label := range e.labels {
				a, c := value(label[0]), value(label[1])
				mask = append(mask, '0'+a, '0'+c, '0'+(a^c))
				if block < m {
					mask = append(mask, '0')
				}
			}
			fibre.Equations = append(fibre.Equations, claim.Equation{Mask: string(mask), Value: int(value(values[i]))})
		}
		set.Fibres = append(set.Fibres, fibre)
	}
	return claim.Recipe{Fibred: &set}
}
