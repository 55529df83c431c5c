package answer

import (
	"fmt"
	"strings"

	"hatcheck/claim"
)

// mostCouplesShown keeps the selection to about two lines.
const mostCouplesShown = 16

func init() {
	register(func(q claim.Couples, c *claim.Certificate, r *Report) {
		couples := counted(len(q.Differences), "couple") + " at these differences"
		seated := fmt.Sprintf("be seated modulo %d", q.P)
		r.Sentence = either(c, "The "+couples+" can "+seated+".", "The "+couples+" cannot "+seated+".",
			"Whether the "+couples+" can "+seated+" is undecided.")
		if selection, ok := c.Witness.(claim.Selection); ok && len(selection) <= mostCouplesShown {
			var seats []string
			for _, pair := range selection {
				seats = append(seats, fmt.Sprintf("(%d,%d)", pair[0], pair[1]))
			}
			r.Solution = []string{"Seats: " + strings.Join(seats, " ")}
		}
	})
}
