package question

import (
	"context"
	"fmt"
	"math/big"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/equivalent"
	"hatcheck/cmd/hatcheck/internal/picture"
)

var dominateGraphKind = kind[claim.DominateGraph]{
	word: func(q claim.DominateGraph, c *claim.Certificate, r *answer.Report) {
		r.Sentence = dominating(c, q.K, fmt.Sprintf("graph on %d vertices", q.Graph.Order))
	},
	meaning:     func(q claim.DominateGraph) string { return dominatingMeaning(q.K) },
	place:       func(q claim.DominateGraph) Place { return inList("Dominating sets of graphs", q.Graph.Order, q.K) },
	commandLine: needsFile[claim.DominateGraph],
	counted: func(q claim.DominateGraph, optimum *big.Int) (noun, rest string) {
		return countedDominatingSets(q.K, "the graph", q.AtMost, optimum)
	},
	read:  readSubset,
	write: writeSubset,
	draw: func(_ context.Context, p *picture.Picture, q claim.DominateGraph, w claim.Witness) error {
		subset, _ := w.(claim.Subset) // a graph is worth seeing even without a witness
		p.Graph(q.Graph, subset)
		return nil
	},
	space: func(q claim.DominateGraph) (equivalent.Space, error) { return equivalent.Graph{Graph: q.Graph}, nil },
}
