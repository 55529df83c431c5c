package answer

import (
	"fmt"

	"hatcheck/claim"
)

func init() {
	register(func(q claim.Model, c *claim.Certificate, r *Report) {
		r.Sentence = either(c, "The model is satisfiable.", "The model is unsatisfiable.", "Whether the model is satisfiable is undecided.")
		if c.Lower != nil || c.Upper != nil {
			best := map[claim.Sense]string{claim.Minimise: "least", claim.Maximise: "greatest"}[q.Sense]
			r.Sentence = fmt.Sprintf("The %s value of the objective is %s.", best, span(c.Lower, c.Upper))
		}
	})
}
