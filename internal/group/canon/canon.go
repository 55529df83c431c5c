// Package canon finds the automorphisms and a canonical labelling of a graph with
// coloured vertices, by individualisation and refinement (McKay, "Practical graph
// isomorphism", 1981).
//
// Refinement splits the colour classes until vertices of one cell have equally many
// neighbours in every cell. The search then singles out each vertex of one cell in
// turn and refines again, until all cells are single: a leaf, which orders the
// vertices. The greatest leaf is the canonical one, and two leaves that give the same
// graph differ by an automorphism, which prunes the rest of the search.
package canon

import (
	"context"
	"encoding/binary"
	"errors"
	"math/big"
	"slices"

	"hatcheck/internal/group"
)

// A Graph is a simple graph with a colour for each of its vertices 0, 1, ...
type Graph struct {
	Colours []int32
	Edges   [][2]int32
}

// A Form describes a graph up to isomorphism. Its slices belong to the Workspace,
// and the next call overwrites them.
type Form struct {
	// Generators generate the automorphisms. None is the identity.
	Generators [][]int32
	// Labelling holds the canonical number of each vertex. Lower colours come first.
	Labelling []int32
	// Key spells out the relabelled graph. It is no hash: two keys are equal exactly
	// if the graphs are isomorphic, and then Map gives an isomorphism.
	Key []byte

	indices []int32 // of each stabiliser along the first path in the one before
}

// Order counts the automorphisms.
func (f Form) Order() *big.Int {
	order, factor := big.NewInt(1), new(big.Int)
	for _, index := range f.indices {
		order.Mul(order, factor.SetInt64(int64(index)))
	}
	return order
}

// Map takes each vertex to the one that has the same number in another labelling.
func Map(from, to []int32) []int32 { return group.Product(group.Inverse(to), from) }

// ErrBudget says that a call used up its Workspace's Budget.
var ErrBudget = errors.New("the search for symmetries ran out of steps")

// A Workspace holds the memory of a search, so that repeated calls allocate nothing.
// The zero value is ready for use, by one goroutine at a time.
type Workspace struct {
	// Budget, if positive, bounds the steps of one call. A step is about one edge visited.
	Budget int64

	search
	marked  Graph
	support []int32
	key     []byte
	labels  []int32
}

// Canonical computes the form of a graph. If the context or the budget ends first,
// the form that comes with the error holds only the Generators of a subgroup.
func (w *Workspace) Canonical(ctx context.Context, g Graph) (Form, error) {
	w.run(ctx, g, w.Budget)
	form := Form{Generators: w.generators}
	if w.err != nil {
		return form, w.err
	}
	w.labels = resize(w.labels, len(g.Colours))
	w.key = w.key[:0]
	rest := w.best.graph
	for label, v := range w.best.order {
		w.labels[v] = int32(label)
		degree := len(w.neighbours(v))
		lower, _ := slices.BinarySearch(rest[:degree], int32(label))
		w.key = binary.AppendVarint(w.key, int64(g.Colours[v]))
		w.key = binary.AppendUvarint(w.key, uint64(lower))
		for _, u := range rest[:lower] {
			w.key = binary.AppendUvarint(w.key, uint64(u))
		}
		rest = rest[degree:]
	}
	form.Labelling, form.Key, form.indices = w.labels, w.key, w.indices
	return form, nil
}

// resize gives a slice of length n, with any contents, in the old memory if it fits.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
