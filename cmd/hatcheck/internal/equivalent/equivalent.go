// Package equivalent tells whether two witnesses are the same up to symmetry. A map
// that it gives has been applied to the one witness and compared with the other.
package equivalent

import (
	"context"
	"errors"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/group/canon"
)

// A Verdict is the outcome of a comparison.
type Verdict struct {
	// Group names the symmetries that were tried.
	Group string
	// Map takes the first witness to the second. It is nil if no symmetry does.
	Map *Map
}

// A Map is a symmetry. Which of its fields are set depends on the question.
type Map struct {
	// In the cube, letter i of a word moves to place Places[i], and Flip is then added.
	// Places count from 1, from the left.
	Places []int  `json:"places,omitempty"`
	Flip   string `json:"flip,omitempty"`
	// In a graph, Vertices holds the image of each vertex that moves.
	Vertices map[string]string `json:"vertices,omitempty"`
	// A seat or a cell x moves to Matrix·x + Shift. Matrix holds rows.
	Matrix [][]int `json:"matrix,omitempty"`
	Shift  []int   `json:"shift,omitempty"`

	// Words state the map in a sentence.
	Words string `json:"-"`
}

var errRecheck = errors.New("the symmetry that was found fails its recheck")

// Compare compares the witnesses of two verified certificates, which must have them.
func Compare(ctx context.Context, a, b *claim.Certificate) (*Verdict, error) {
	if n := cubeOf(a.Question); n > 0 {
		if n != cubeOf(b.Question) {
			return nil, differ(a, b)
		}
		return inCube(ctx, a.Witness, b.Witness)
	}
	switch q := a.Question.(type) {
	case claim.DominateGraph:
		if other, ok := b.Question.(claim.DominateGraph); ok && sameGraph(q.Graph, other.Graph) {
			return inGraph(ctx, q.Graph, a.Witness.(claim.Subset), b.Witness.(claim.Subset))
		}
	case claim.Couples:
		if other, ok := b.Question.(claim.Couples); ok && sameDifferences(q, other) {
			return roundTable(ctx, q, a.Witness.(claim.Selection), b.Witness.(claim.Selection))
		}
	case claim.Pairing:
		if q.Box() == nil {
			return nil, claim.Inputf("only pairings with --torus or --board can be compared")
		}
		if other, ok := b.Question.(claim.Pairing); ok && sameLattice(q, other) {
			return inBox(ctx, q, a.Witness.(claim.Pairs), b.Witness.(claim.Pairs))
		}
	default:
		return nil, claim.Inputf("no symmetries are known for the witnesses of %.80s", a.Question)
	}
	return nil, differ(a, b)
}

func differ(a, b *claim.Certificate) error {
	return claim.Inputf("the witnesses do not lie in the same cube, graph, table or box: one is for %.80s, the other for %.80s", a.Question, b.Question)
}

// isomorphism maps the vertices of one graph to those of the other, or is nil.
func isomorphism(ctx context.Context, g, h canon.Graph) ([]int32, error) {
	if len(g.Colours) != len(h.Colours) {
		return nil, nil
	}
	first, err := new(canon.Workspace).Canonical(ctx, g)
	if err != nil {
		return nil, err
	}
	second, err := new(canon.Workspace).Canonical(ctx, h)
	if err != nil || !slices.Equal(first.Key, second.Key) {
		return nil, err
	}
	return canon.Map(first.Labelling, second.Labelling), nil
}
