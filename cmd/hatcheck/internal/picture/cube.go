package picture

import (
	"context"
	"fmt"
	"math/big"
	"strconv"

	"hatcheck/certify"
	"hatcheck/claim"
)

// mostDimensionsListed keeps the listing of a recipe instant.
const mostDimensionsListed = 24

// Cube draws a set of vertices of the cube.
func (p *Picture) Cube(set claim.VertexSet) {
	var first claim.Vertex
	for first = range set.All() {
		break
	}
	cube := claim.Cube(set.N)
	p.set(cube, big.NewInt(set.Len()), first.Word(set.N), func(word string) bool {
		v, _ := cube.Number(word)
		return set.Has(claim.Vertex(v))
	})
}

// Recipe draws the set if it can be listed, and otherwise the small set from which it is built.
func (p *Picture) Recipe(ctx context.Context, r claim.Recipe) error {
	p.Solution = recipeSteps(r)
	const tooLarge = "The %d-cube is too large to draw. This is the small set from which the witness is built: %s."
	switch {
	case r.Dimension() <= mostDimensionsListed:
		set, err := certify.Expand(ctx, r)
		if err != nil {
			return err
		}
		p.Cube(set)
	case r.Linear != nil:
		p.Say(tooLarge, r.Dimension(), "the syndromes of its cosets")
		p.Cube(r.Linear.Syndromes)
	case r.Fibred.Blocks <= mostDimensionsListed:
		points, err := claim.NewVertexSet(r.Fibred.Blocks)
		if err != nil {
			return err
		}
		for _, fibre := range r.Fibred.Fibres {
			point, err := strconv.ParseUint(fibre.Point, 2, r.Fibred.Blocks)
			if err != nil {
				return err
			}
			points.Add(claim.Vertex(point))
		}
		p.Say(tooLarge, r.Dimension(), fmt.Sprintf("the parities of its fibres on %d blocks of %d coordinates", r.Fibred.Blocks, r.Fibred.Block))
		p.Cube(points)
	}
	return nil
}

func recipeSteps(r claim.Recipe) []string {
	n := claim.Recipe{Linear: r.Linear, Fibred: r.Fibred}.Dimension()
	var steps []string
	if r.Linear != nil {
		steps = []string{fmt.Sprintf("Take %d of the %d cosets of a linear code in the %d-cube.", r.Linear.Syndromes.Len(), int64(1)<<r.Linear.Syndromes.N, n)}
	} else {
		steps = []string{fmt.Sprintf("In the %d-cube, take %d fibres: each fixes the parities of the blocks, and adds linear equations.", n, len(r.Fibred.Fibres))}
	}
	for _, step := range r.Steps {
		n = step.Dimension(n)
		steps = append(steps, map[claim.Op]string{
			claim.OpPad:           fmt.Sprintf("Put free coordinates in front, to reach the %d-cube.", n),
			claim.OpMultiply:      fmt.Sprintf("Replace each coordinate by a sum of %d, to reach the %d-cube.", step.By, n),
			claim.OpSwap:          "Take the complement.",
			claim.OpDouble:        fmt.Sprintf("Double the coordinates and keep half the words, to reach the %d-cube.", n),
			claim.OpDoubleMatched: fmt.Sprintf("Double the coordinates along any perfect matching of the set, and keep half the words, to reach the %d-cube.", n),
		}[step.Op])
	}
	return steps
}
