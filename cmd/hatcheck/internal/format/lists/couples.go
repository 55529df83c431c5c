package lists

import (
	"bufio"
	"context"
	"fmt"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

func init() { register(readSelection, writeSelection) }

func readSelection(_ claim.Couples, in Source) (claim.Witness, error) {
	pairs, err := in.Table(textfile.Integers, 2, "a pair x y")
	if err != nil {
		return nil, err
	}
	if len(pairs) == 0 {
		return nil, in.Empty("pairs")
	}
	selection := make(claim.Selection, len(pairs))
	for i, pair := range pairs {
		seats, err := in.Ints(pair)
		if err != nil {
			return nil, err
		}
		selection[i] = [2]int(seats)
	}
	return selection, nil
}

func writeSelection(_ context.Context, out *bufio.Writer, _ claim.Couples, w claim.Witness) error {
	for _, pair := range w.(claim.Selection) {
		fmt.Fprintln(out, pair[0], pair[1])
	}
	return nil
}

// ReadDifferences reads the differences of a question modulo p.
func ReadDifferences(f *textfile.File, p int) (claim.Couples, error) {
	q := claim.Couples{P: p, Differences: []int{1}}
	if err := q.Validate(); err != nil {
		return q, err
	}
	fields, err := f.List(textfile.Integers)
	if err != nil {
		return q, err
	}
	if len(fields) == 0 {
		return q, f.Empty("differences")
	}
	if q.Differences, err = f.Ints(fields); err != nil {
		return q, err
	}
	for i, d := range q.Differences {
		if d%p == 0 {
			return q, f.Errorf(fields[i].Line, "the difference %s is zero modulo %d; the two of a couple need different seats", fields[i].Text, p)
		}
	}
	return q, nil
}
