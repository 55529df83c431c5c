package equivalent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/internal/group/canon"
)

// maxWords bounds the sets whose canonical forms are sought.
const maxWords = 1 << 18

// A Cube is the space of the sets of words of this length.
type Cube int

// Same compares the dimensions.
func (c Cube) Same(other Space) bool { return other == c }

// Compare compares the canonical forms of two sets, each of which may be a recipe.
func (Cube) Compare(ctx context.Context, first, second claim.Witness) (*Verdict, error) {
	a, err := certify.Expand(ctx, first)
	if err != nil {
		return nil, err
	}
	b, err := certify.Expand(ctx, second)
	if err != nil {
		return nil, err
	}
	n := a.N
	verdict := &Verdict{Group: fmt.Sprintf("the translations and coordinate permutations of the %d-cube", n)}
	if a.Len() != b.Len() {
		return verdict, nil
	}
	points := make([]int32, 2*n)
	for i := range points {
		points[i] = int32(i)
	}
	if !slices.Equal(a.Bits, b.Bits) {
		if a.Len() > maxWords {
			return nil, claim.Limitf("the sets have %d words, past the limit of %d for a comparison", a.Len(), maxWords)
		}
		if points, err = isomorphism(ctx, wordGraph(a), wordGraph(b)); points == nil {
			return verdict, err
		}
	}
	m, flip := &Map{Places: make([]int, n)}, make([]byte, n)
	for i := range n {
		m.Places[i], flip[points[2*i]/2] = int(points[2*i]/2)+1, '0'+byte(points[2*i]%2)
	}
	m.Flip = string(flip)
	m.Words = fmt.Sprintf("Move the letters of each word to the places %s, and then add %s.", strings.Trim(fmt.Sprint(m.Places), "[]"), m.Flip)
	if !m.takesWords(a, b) {
		return nil, errRecheck
	}
	verdict.Map = m
	return verdict, nil
}

// wordGraph has the vertex 2i + c for "letter i is c", and joins each word to its letters.
func wordGraph(set claim.VertexSet) canon.Graph {
	g := canon.Graph{Colours: make([]int32, 2*set.N)}
	for i := range int32(set.N) {
		g.Edges = append(g.Edges, [2]int32{2 * i, 2*i + 1})
	}
	for v := range set.All() {
		for i, letter := range v.Word(set.N) {
			g.Edges = append(g.Edges, [2]int32{int32(2*i) + letter - '0', int32(len(g.Colours))})
		}
		g.Colours = append(g.Colours, 1)
	}
	return g
}

// takesWords applies the map as it is printed.
func (m *Map) takesWords(a, b claim.VertexSet) bool {
	n := a.N
	var places claim.Vertex
	for _, place := range m.Places {
		places |= 1 << (n - place)
	}
	for v := range a.All() {
		var image claim.Vertex
		for i, place := range m.Places {
			image |= (v>>(n-1-i)&1 ^ claim.Vertex(m.Flip[place-1]-'0')) << (n - place)
		}
		if !b.Has(image) {
			return false
		}
	}
	return uint64(places) == 1<<n-1 && a.Len() == b.Len()
}
