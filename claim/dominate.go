package claim

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
)

const (
	// maxDominateDimension bounds the cube of a Dominate or Hats question.
	maxDominateDimension = 4096
	// maxGraphOrder bounds the vertices of a graph, and K.
	maxGraphOrder = 1 << 20
)

// Dominate asks for a smallest set in the N-cube in which every other vertex
// has at least K neighbours; with AtMost, for any such set of at most that size.
type Dominate struct {
	N      int      `json:"n"`
	K      int      `json:"k"`
	AtMost *big.Int `json:"atMost,omitempty"`
}

// DominateGraph is Dominate for any graph. Its witness is a Subset.
type DominateGraph struct {
	Graph  Graph    `json:"graph"`
	K      int      `json:"k"`
	AtMost *big.Int `json:"atMost,omitempty"`
}

// A Graph is a simple graph on the vertices 0..Order−1.
type Graph struct {
	Order int      `json:"order"`
	Edges [][2]int `json:"edges"`
	// Names, if given, are the vertices as the user's file calls them.
	Names []string `json:"names,omitempty"`
}

// A Subset lists vertices of a Graph.
type Subset []int

// Kind implements Question.
func (Dominate) Kind() string { return "dominate" }

// Goal implements Question.
func (q Dominate) Goal() Goal { return Goal{Minimise, q.AtMost} }

func (q Dominate) String() string {
	return fmt.Sprintf("dominate %d %d", q.N, q.K) + atMostFlag(q.AtMost)
}

// Validate implements Question.
func (q Dominate) Validate() error {
	return cmp.Or(between("N", q.N, 1, maxDominateDimension), validDemand(q.K, q.AtMost))
}

// Condition implements SetQuestion.
func (q Dominate) Condition() Condition {
	return Domination{Domain: Domain{Space: Cube(q.N)}, K: q.K}.Condition()
}

// Kind implements Question.
func (DominateGraph) Kind() string { return "dominate-graph" }

// Goal implements Question.
func (q DominateGraph) Goal() Goal { return Goal{Minimise, q.AtMost} }

func (q DominateGraph) String() string {
	return fmt.Sprintf("dominate --graph (%d vertices, %d edges) %d", q.Graph.Order, len(q.Graph.Edges), q.K) + atMostFlag(q.AtMost)
}

// Validate implements Question.
func (q DominateGraph) Validate() error {
	return cmp.Or(q.Graph.validate(), validDemand(q.K, q.AtMost))
}

// Condition implements SetQuestion.
func (q DominateGraph) Condition() Condition {
	return Domination{Domain: Domain{Graph: &q.Graph}, K: q.K}.Condition()
}

// Form implements Witness.
func (Subset) Form() string { return "subset" }

func atMostFlag(size *big.Int) string {
	if size == nil {
		return ""
	}
	return fmt.Sprintf(" --at-most %d", size)
}

func validDemand(k int, atMost *big.Int) error {
	return cmp.Or(validAtMost(atMost), between("K", k, 1, maxGraphOrder))
}

func validAtMost(atMost *big.Int) error {
	if atMost != nil && atMost.Sign() < 0 {
		return Inputf("the field AtMost is the size of a set, so it cannot be negative")
	}
	return nil
}

func (g Graph) validate() error {
	if err := between("the number of vertices", g.Order, 1, maxGraphOrder); err != nil {
		return err
	}
	if g.Names != nil && len(g.Names) != g.Order {
		return Inputf("the graph has %d vertices but %d names", g.Order, len(g.Names))
	}
	if e, found := g.faultyEdge(); found {
		return Inputf("the edge %d %d is a loop, is repeated, or leaves the vertices 0..%d", e[0], e[1], g.Order-1)
	}
	return nil
}

// faultyEdge finds an edge that a simple graph cannot have. It uses no map, with which a
// million edges would take a good part of a second each time that a question is validated.
func (g Graph) faultyEdge() (edge [2]int, found bool) {
	// The edges at each lesser end form a list, in which edges are numbered from 1.
	first, next := make([]int, g.Order), make([]int, len(g.Edges)+1)
	for i, e := range slices.Backward(g.Edges) {
		u, v := min(e[0], e[1]), max(e[0], e[1])
		if u < 0 || v >= g.Order || u == v {
			return e, true
		}
		next[i+1] = first[u]
		first[u] = i + 1
	}
	lastJoinedTo := slices.Repeat([]int{-1}, g.Order)
	for u := range g.Order {
		for number := first[u]; number != 0; number = next[number] {
			e := g.Edges[number-1]
			v := max(e[0], e[1])
			if lastJoinedTo[v] == u {
				return e, true
			}
			lastJoinedTo[v] = u
		}
	}
	return edge, false
}

// Name is what the user's file calls vertex v.
func (g Graph) Name(v int) string {
	if g.Names == nil {
		return fmt.Sprint(v)
	}
	return g.Names[v]
}

// Neighbours lists each vertex's neighbours.
func (g Graph) Neighbours() [][]int {
	neighbours := make([][]int, g.Order)
	for _, e := range g.Edges {
		neighbours[e[0]] = append(neighbours[e[0]], e[1])
		neighbours[e[1]] = append(neighbours[e[1]], e[0])
	}
	return neighbours
}
