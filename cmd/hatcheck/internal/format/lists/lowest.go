package lists

import (
	"bufio"
	"context"
	"fmt"
	"math/big"
	"regexp"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

func init() { register(readMixture, writeMixture) }

// readMixture reads the chances of 1, 2, 3, ... as exact decimals or fractions.
func readMixture(_ claim.Lowest, in Source) (claim.Witness, error) {
	chance := regexp.MustCompile(`^((0|[1-9]\d{0,18})/[1-9]\d{0,18}|\d{0,9}\.?\d{1,30}([eE][-+]?\d{1,2})?)$`)
	fields, err := in.All(textfile.Syntax{Noun: "a chance such as 0.25 or 1/4", Datum: chance.MatchString})
	if err != nil {
		return nil, err
	}
	if len(fields) == 0 {
		return nil, in.Empty("chances")
	}
	fields = in.Unindex(fields, 1)
	chances, common := make([]*big.Rat, len(fields)), big.NewRat(1, 1)
	for i, field := range fields {
		var ok bool
		if chances[i], ok = new(big.Rat).SetString(field.Text); !ok || chances[i].Cmp(big.NewRat(1, 1)) > 0 {
			return nil, in.NotDatum(field, "a chance between 0 and 1")
		}
		if common.Mul(common, new(big.Rat).SetInt(new(big.Rat).Mul(common, chances[i]).Denom())); !common.Num().IsInt64() {
			return nil, in.Limitf(field.Line, "the chances need a common denominator past 2^63; round them to 18 places")
		}
	}
	m := claim.Mixture{Denominator: common.Num().Int64()}
	for _, c := range chances {
		m.Numerators = append(m.Numerators, c.Mul(c, common).Num().Int64())
	}
	return m, nil
}

func writeMixture(_ context.Context, out *bufio.Writer, _ claim.Lowest, w claim.Witness) error {
	m := w.(claim.Mixture)
	for _, numerator := range m.Numerators {
		fmt.Fprintln(out, big.NewRat(numerator, m.Denominator).RatString())
	}
	return nil
}
