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

// A Space is where witnesses lie, such as a cube or a graph, together with its symmetries.
type Space interface {
	// Same reports whether the other space, which may be nil, is this one.
	Same(other Space) bool
	// Compare looks for a symmetry that takes one certified witness to the other.
	Compare(ctx context.Context, from, to claim.Witness) (*Verdict, error)
}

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
	// In any other space, Letters then lists for each place what its letters 0, 1, ... become.
	Letters []string `json:"letters,omitempty"`
	// In a graph, Vertices holds the image of each vertex that moves.
	Vertices map[string]string `json:"vertices,omitempty"`
	// A seat or a cell x moves to Matrix·x + Shift. Matrix holds rows.
	Matrix [][]int `json:"matrix,omitempty"`
	Shift  []int   `json:"shift,omitempty"`

	// Words state the map in a sentence.
	Words string `json:"-"`
}

var errRecheck = errors.New("the symmetry that was found fails its recheck")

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
