package question

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/lists"
	"hatcheck/internal/textfile"
)

// A literal is 3, -3, x3, -x3 or ~x3.
func literal(text string) (digits string, value bool) {
	digits = strings.TrimLeft(text, "-~")
	return strings.TrimPrefix(strings.TrimPrefix(digits, "+"), "x"), (len(text)-len(digits))%2 == 0
}

var literals = textfile.Syntax{Noun: "a literal such as 3, -3 or ~x3", Datum: func(text string) bool {
	digits, _ := literal(text)
	return lists.MadeOf(digits, lists.DecimalDigits)
}}

// readAssignment reads literals, or one value 0 or 1 for each variable. A list that is
// both, such as "1 0", means the same either way.
func readAssignment(m claim.Model, in lists.Source) (claim.Witness, error) {
	fields, err := in.List(literals)
	if err != nil {
		return nil, err
	}
	if len(fields) == 0 && m.Vars > 0 {
		return nil, in.Empty("literals")
	}
	x := make(claim.Assignment, m.Vars)
	if len(fields) == m.Vars && !slices.ContainsFunc(fields, func(f textfile.Field) bool { return f.Text != "0" && f.Text != "1" }) {
		for i, field := range fields {
			x[i] = field.Text == "1"
		}
		return x, nil
	}
	if last := len(fields) - 1; last >= 0 && fields[last].Text == "0" {
		fields = fields[:last]
	}
	given := make([]bool, m.Vars)
	for _, field := range fields {
		digits, value := literal(field.Text)
		v, err := strconv.Atoi(digits)
		switch {
		case err != nil || v < 1 || v > m.Vars:
			return nil, in.Errorf(field.Line, "%s is not a literal of the variables 1..%d; a list of values needs a 0 or 1 for each", textfile.Quote(field.Text), m.Vars)
		case given[v-1]:
			return nil, in.Errorf(field.Line, "%s gives variable %d a second time", textfile.Quote(field.Text), v)
		}
		x[v-1], given[v-1] = value, true
	}
	if len(fields) < m.Vars {
		in.Notef("The %d variables that %s does not list were taken to be 0.", m.Vars-len(fields), in.Name)
	}
	return x, nil
}

func writeAssignment(_ context.Context, out *bufio.Writer, _ claim.Model, w claim.Witness) error {
	for i, value := range w.(claim.Assignment) {
		if value {
			fmt.Fprintln(out, i+1)
		} else {
			fmt.Fprintln(out, -(i + 1))
		}
	}
	return nil
}
