package question

import (
	"context"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/lists"
	"hatcheck/internal/textfile"
)

// readDifferences reads the differences of a question modulo p.
func readDifferences(f *textfile.File, p int) (claim.Couples, error) {
	q := claim.Couples{P: p, Differences: []int{1}}
	if err := q.Validate(); err != nil {
		return q, err
	}
	fields, err := f.Numbers()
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

func readSelection(_ claim.Couples, in lists.Source) (claim.Witness, error) {
	pairs, err := lists.ReadPairs(in)
	return claim.Selection(pairs), err
}

func writeSelection(_ context.Context, out lists.Sink, _ claim.Couples, w claim.Witness) error {
	lists.WritePairs(out, w.(claim.Selection))
	return nil
}
