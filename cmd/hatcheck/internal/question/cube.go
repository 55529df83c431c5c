package question

import (
	"context"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/lists"
	"hatcheck/cmd/hatcheck/internal/picture"
)

// This file holds what the questions share whose witness is a set of vertices of the cube.

func writeWords[Q claim.Question](ctx context.Context, out lists.Sink, _ Q, w claim.Witness) error {
	return lists.WriteWords(ctx, out, w)
}

func drawWords[Q claim.Question](ctx context.Context, p *picture.Picture, _ Q, w claim.Witness) error {
	switch w := w.(type) {
	case claim.VertexSet:
		p.Cube(w)
	case claim.Recipe:
		return p.Recipe(ctx, w)
	}
	return nil
}
