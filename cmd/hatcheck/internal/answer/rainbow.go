package answer

import (
	"fmt"
	"strings"

	"hatcheck/certify"
	"hatcheck/claim"
)

// mostEdgesShown keeps a matching to about two lines.
const mostEdgesShown = 24

func init() {
	register(wordRainbow)
	register(wordCounterexample)
}

func wordRainbow(q claim.Rainbow, c *claim.Certificate, r *Report) {
	r.Sentence = either(c, "The graph has a rainbow perfect matching.", "The graph has no rainbow perfect matching.",
		"Whether the graph has a rainbow perfect matching is undecided.")
	if matching, ok := c.Witness.(claim.Matching); ok && len(matching) <= mostEdgesShown {
		var edges []string
		for _, edge := range matching {
			edges = append(edges, fmt.Sprintf("(%d,%d)", edge[0], edge[1]))
		}
		r.Solution = []string{"Edges: " + strings.Join(edges, " ")}
	}
	hypotheses := "It meets the hypotheses of Conjecture 8."
	if err := certify.RainbowHypotheses(q); err != nil {
		hypotheses = fmt.Sprintf("It does not meet the hypotheses of Conjecture 8: %v.", err)
	} else if c.Answer == claim.No {
		hypotheses = "It meets the hypotheses of Conjecture 8, and so is a counterexample."
	}
	r.Details = append(r.Details, hypotheses)
}

func wordCounterexample(q claim.RainbowCounterexample, c *claim.Certificate, r *Report) {
	graph := fmt.Sprintf("%d-regular graph on %d vertices", q.Degree, q.Vertices)
	if q.Bipartite {
		graph = "bipartite " + graph
	}
	r.Sentence = "No simple " + graph + " was found that refutes Conjecture 8, which does not show that there is none."
	if w, ok := c.Witness.(claim.Unmatchable); ok {
		r.Sentence = fmt.Sprintf("Conjecture 8 is false: a simple %s, coloured by %d-cycles, has no rainbow perfect matching.", graph, q.Degree)
		for colour, cycle := range w.Cycles {
			r.Solution = append(r.Solution, fmt.Sprintf("Colour %d: %s", colour+1, strings.Trim(fmt.Sprint(cycle), "[]")))
		}
		r.Details = append(r.Details, fmt.Sprintf("That it has none follows from a proof of %d steps, which was replayed.", len(w.Refutation)))
	}
}
