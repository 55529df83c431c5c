package table

import (
	"context"
	"fmt"
	"math/big"
	"strconv"

	"hatcheck/claim"
)

// Dominate tabulates the sizes of the smallest k-dominating sets of the n-cube.
func Dominate(ctx context.Context, r Request) (*Table, error) {
	ask := func(n, k int) claim.Question { return claim.Dominate{N: n, K: k} }
	return r.bounds(ctx, "The size of a smallest k-dominating set of the n-cube.", ask, func(_ int, size *big.Int) string { return size.String() })
}

// Hats tabulates the best chances to win with that many colours.
func Hats(ctx context.Context, r Request, colors int) (*Table, error) {
	ask := func(n, k int) claim.Question { return claim.Hats{N: n, K: k, Colors: colors} }
	caption := fmt.Sprintf("The best chance to win with n players, %d colours and at least k guessing right.", colors)
	return r.bounds(ctx, caption, ask, func(n int, wins *big.Int) string {
		return new(big.Rat).SetFrac(wins, claim.Hats{N: n, Colors: colors}.Placements()).String()
	})
}

// bounds tabulates an optimum. value words a bound for people.
func (r Request) bounds(ctx context.Context, caption string, ask func(n, k int) claim.Question, value func(n int, bound *big.Int) string) (*Table, error) {
	if err := ask(r.MaxN, 1).Validate(); err != nil {
		return nil, err
	}
	cells, err := r.fill(ctx, ask)
	if err != nil {
		return nil, err
	}
	width := 1 + min(r.MaxN, r.MaxK)
	values := grid{caption + " Evidence: w witness, p proof, t theorem, n none.", [][]string{{"n"}}}
	for k := 1; k < width; k++ {
		values.rows[0] = append(values.rows[0], "k="+strconv.Itoa(k))
	}
	records := [][]string{{"n", "k", "answer", "evidence", "lower", "upper", "probability", "reason"}}
	for _, cell := range cells {
		if cell.K == 1 {
			values.rows = append(values.rows, append([]string{strconv.Itoa(cell.N)}, make([]string, width-1)...))
		}
		var exact, worded [2]string
		for i, bound := range []*big.Int{cell.Lower, cell.Upper} {
			if bound != nil {
				exact[i], worded[i] = bound.String(), value(cell.N, bound)
			}
		}
		values.rows[cell.N][cell.K] = span(worded[0], worded[1]) + " " + string(cell.Evidence[:1])
		records = append(records, []string{
			strconv.Itoa(cell.N), strconv.Itoa(cell.K), string(cell.Answer), string(cell.Evidence), exact[0], exact[1], cell.Probability, cell.Reason,
		})
	}
	return &Table{Cells: cells, grids: []grid{values}, records: records}, nil
}
