package picture

import (
	"context"
	"fmt"
	"strconv"

	"hatcheck/certify"
	"hatcheck/claim"
)

const (
	// mostDimensionsDrawn gives a grid of 32 by 32.
	mostDimensionsDrawn = 10
	// mostDimensionsListed keeps the listing of a recipe instant.
	mostDimensionsListed = 24
)

// Cube draws a set on a grid in Gray-code order, in which cells that touch are neighbours.
func (p *Picture) Cube(set claim.VertexSet) {
	free := min(set.N, mostDimensionsDrawn)
	down, across := free/2, free-free/2
	var face claim.Vertex
	for v := range set.All() {
		face = v >> free << free
		break
	}
	gray := func(i int) claim.Vertex { return claim.Vertex(i ^ i>>1) }
	g := NewGrid(1<<down, 1<<across, func(row int) string { return gray(row).Word(down)[:down] }, strconv.Itoa, func(row, column int) Tile {
		return Member(set.Has(face | gray(row)<<across | gray(column)))
	})
	g.heads = make([][]string, across)
	for bit := range g.heads {
		for column := range 1 << across {
			g.heads[bit] = append(g.heads[bit], gray(column).Word(across)[bit:bit+1])
		}
	}
	p.Grid(g)
	p.SayApart("The dark cells are in the set.", "# marks the set.")
	word := "its row's bits and then its column's, read downwards"
	if free < set.N {
		fixed := (face >> free).Word(set.N - free)
		p.Say("It has %d of the %d words, and only the face of those that begin with %s is shown.", set.Len(), int64(1)<<set.N, fixed)
		word = fixed + ", then " + word
	} else {
		p.Say("It has %d of the %d words.", set.Len(), 1<<set.N)
	}
	p.Say("A cell's word is %s. Cells that share a side differ in one bit.", word)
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
			claim.OpPad:      fmt.Sprintf("Put free coordinates in front, to reach the %d-cube.", n),
			claim.OpMultiply: fmt.Sprintf("Replace each coordinate by a sum of %d, to reach the %d-cube.", step.By, n),
			claim.OpSwap:     "Take the complement.",
			claim.OpDouble:   fmt.Sprintf("Double the coordinates and keep half the words, to reach the %d-cube.", n),
		}[step.Op])
	}
	return steps
}
