package table

import (
	"context"
	"math/bits"
	"strconv"

	"hatcheck/claim"
)

// An Exponent bounds s(k) for an odd k: the least s for which (2^s − k, k) is perfect.
type Exponent struct {
	K     int `json:"k"`
	Lower int `json:"lower"`
	// Upper is 0 if no such pair within the limits is known to be perfect.
	Upper int `json:"upper,omitempty"`
}

// Perfect tabulates which pairs are perfect, and s(k).
func Perfect(ctx context.Context, r Request) (t *Table, err error) {
	t = &Table{S: make([]Exponent, (min(r.MaxN, r.MaxK)+1)/2)}
	if t.Cells, err = r.fill(ctx, func(n, k int) claim.Question { return claim.Perfect{N: n, K: k} }); err != nil {
		return nil, err
	}
	known := map[claim.Perfect]claim.Answer{}
	for _, cell := range t.Cells {
		known[claim.Perfect{N: cell.N, K: cell.K}] = cell.Answer
	}
	err = r.each(ctx, len(t.S), func(ctx context.Context, i int) (err error) {
		t.S[i], err = r.exponent(ctx, 2*i+1, known)
		return err
	})
	if err != nil {
		return nil, err
	}
	pairs := grid{"Is (n,k) perfect?", [][]string{{"n", "k", "answer", "evidence", "reason"}}}
	t.records = [][]string{{"n", "k", "answer", "evidence", "reason", "s_lower", "s_upper"}}
	for _, cell := range t.Cells {
		row := []string{strconv.Itoa(cell.N), strconv.Itoa(cell.K), string(cell.Answer), string(cell.Evidence), cell.Reason}
		lower, upper := "", ""
		if cell.K%2 == 1 {
			lower, upper = t.S[cell.K/2].bounds()
		}
		pairs.rows, t.records = append(pairs.rows, row), append(t.records, append(row, lower, upper))
	}
	exponents := grid{"For odd k, s(k) is the least s for which (2^s - k, k) is perfect.", [][]string{{"k", "s(k)"}}}
	for _, s := range t.S {
		exponents.rows = append(exponents.rows, []string{strconv.Itoa(s.K), span(s.bounds())})
	}
	t.grids = []grid{pairs, exponents}
	return t, nil
}

// exponent asks about (2^s − k, k) for growing s, past the table's cells if need be.
func (r Request) exponent(ctx context.Context, k int, known map[claim.Perfect]claim.Answer) (Exponent, error) {
	e := Exponent{K: k, Lower: bits.Len(uint(2*k - 1))}
	for s := e.Lower; e.Upper == 0; s++ {
		q := claim.Perfect{N: 1<<s - k, K: k}
		if q.Validate() != nil {
			break
		}
		cell := Cell{Answer: known[q]}
		if cell.Answer == "" {
			if err := r.solve(ctx, &cell, q); err != nil {
				return e, err
			}
		}
		switch cell.Answer {
		case claim.Yes:
			e.Upper = s
		case claim.No: // and so is every smaller s, by Proposition 14
			e.Lower = s + 1
		}
	}
	return e, nil
}

func (e Exponent) bounds() (lower, upper string) {
	if e.Upper > 0 {
		upper = strconv.Itoa(e.Upper)
	}
	return strconv.Itoa(e.Lower), upper
}
