package answer

import (
	"fmt"
	"strings"

	"hatcheck/claim"
)

func init() {
	register(func(q claim.Pairing, c *claim.Certificate, r *Report) {
		pairing := fmt.Sprintf("pairing of Z^%d", len(q.Directions[0]))
		if q.Torus != nil {
			pairing = fmt.Sprintf("pairing of neighbours with period %s", q.Torus)
		} else if q.Board != nil {
			pairing = fmt.Sprintf("pairing of the %s board", q.Board)
		}
		directions := fmt.Sprintf("these %d directions", len(q.Directions))
		if len(q.Directions) == 1 {
			directions = "this direction"
		}
		blocks := fmt.Sprintf("%s blocks %d in a row in %s", pairing, q.M, directions)
		r.Sentence = either(c, "A "+blocks+".", "No "+blocks+".", "Whether a "+blocks+" is undecided.")
		if p, ok := c.Witness.(claim.Periodic); ok {
			r.Solution = []string{periodSentence(p)}
		}
	})
}

func periodSentence(p claim.Periodic) string {
	if len(p.Map) == 0 {
		return fmt.Sprintf("It has period %s.", p.Torus)
	}
	var forms []string
	for i, row := range p.Map {
		forms = append(forms, fmt.Sprintf("(%s)·x mod %d", row, p.Torus[i]))
	}
	return "The step from a cell x to its partner depends only on " + strings.Join(forms, " and ") + "."
}
