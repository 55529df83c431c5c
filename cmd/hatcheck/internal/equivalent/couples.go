package equivalent

import (
	"context"
	"fmt"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/affine"
)

func sameDifferences(q, r claim.Couples) bool {
	return slices.Equal(affine.Listed(q), affine.Listed(r))
}

// roundTable tries every symmetry that takes the first couple to one of the other seating.
// Couples of equal difference are alike.
func roundTable(ctx context.Context, q claim.Couples, from, to claim.Selection) (*Verdict, error) {
	listed := affine.Listed(q)
	partner := slices.Repeat([]int{-1}, q.P) // of the first of each couple
	starts := map[int][]int{}
	for _, pair := range to {
		d := q.Residue(pair[1] - pair[0])
		partner[pair[0]], starts[d] = pair[1], append(starts[d], pair[0])
	}
	image := func(a, b int, pair [2]int) (x, y int) {
		x, y = (a*pair[0]+b)%q.P, (a*pair[1]+b)%q.P
		if _, reversed := affine.Difference(listed, a, q.Residue(pair[1]-pair[0])); reversed {
			return y, x
		}
		return x, y
	}
	multipliers, _ := affine.Multipliers(q)
	verdict := &Verdict{Group: affine.CouplesName(q.P, multipliers)}
	for _, a := range multipliers {
		x, y := image(a, 0, from[0])
		for _, start := range starts[q.Residue(y-x)] {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			b := q.Residue(start - x)
			if !slices.ContainsFunc(from, func(pair [2]int) bool { x, y := image(a, b, pair); return partner[x] != y }) {
				verdict.Map = &Map{Matrix: [][]int{{a}}, Shift: []int{b}, Words: fmt.Sprintf("Move each seat x to %dx + %d modulo %d.", a, b, q.P)}
				return verdict, nil
			}
		}
	}
	return verdict, nil
}
