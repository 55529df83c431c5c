package modelfile

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

func read(t *testing.T, text string) (claim.Model, error) {
	f, err := textfile.New(t.Context(), "f", strings.NewReader(text))
	if err != nil {
		return claim.Model{}, err
	}
	return Read(f)
}

func show(m claim.Model) string {
	terms := func(terms []claim.Term) (text string) {
		for _, t := range terms {
			text += fmt.Sprintf(" %+dx%d", t.Coef, t.Var)
		}
		return text
	}
	text := fmt.Sprint(m.Vars)
	if m.Sense != claim.Decide {
		text += fmt.Sprintf("; sense %d offset %d%s", m.Sense, m.Offset, terms(m.Cost))
	}
	for _, row := range m.Rows {
		text += fmt.Sprintf(";%s %s %d", terms(row.Terms), map[bool]string{true: "=", false: ">="}[row.Equal], row.Bound)
	}
	return text
}

const e30 = "000000000000000000000000000000"

// want is the model as show gives it, or a part of the error after "!".
var cases = []struct{ text, want string }{
	{"c x1 = 2 ;\n p  cnf 4   2 \n1\n-2 0 3\t0\n", "4; +1x1 -1x2 >= 0; +1x3 >= 1"},
	{"p cnf 2 1\n2 2 0 c twice\n%\n0\n\n", "2; +1x2 >= 1"},
	{"A formula\np cnf 1 2\n1 -1 0\n0", "1; >= 0; >= 1"},
	{"p cnf 0 0", "0"},
	{"1 -3 0", "3; +1x1 -1x3 >= 0"},
	{"p cnf 2 2\n1 0\n", "!line 1: this declares 2 clauses, but the file has 1"},
	{"p cnf 2 1\n1 2", "!does not end with 0"},
	{"p cnf 2 1\n1 -3 0", `!line 2: the literal "-3" is past the 2 variables`},
	{"p cnf 2 1\nx1 2 0", `!line 2: "x1" is not a literal`},
	{"p cnf 2 1\np cnf 2 1", "!line 2"},
	{"p wcnf 2 1 9\n", "!p cnf VARIABLES CLAUSES"},
	{"p cnf -1 0", "!negative"},
	{"p cnf 99999999 0", "!past the limit"},
	{"-99999999999999999999 0", "!past the limit"},
	{"", "!found no model"},
	{"Minimize\n obj: x1\nSubject To\n", "!LP or MPS"},

	{"* #variable= 5 #constraint= 1\n+2 x1 -1 x3 >= 1 ;\n", "5; +2x1 -1x3 >= 1"},
	{"+2 ~x1 +1 x2 +3 x2 <= 4 ; * a remark\n1 x1\n= 1;", "2; +2x1 -4x2 >= -2; +1x1 = 1"},
	{"x1+x2-2*x3>0; - x1 - 2 x2 < -1;", "3; +1x1 +1x2 -2x3 >= 1; +1x1 +2x2 >= 2"},
	{"min: -4 x2 +3 ~x1 ;", "2; sense 1 offset 3 -3x1 -4x2"},
	{"max: 2 x1 + 5;", "1; sense 2 offset 5 -2x1"},
	{"min: ;\n>= 1 ;", "0; sense 1 offset 0; >= 1"},
	{"+2" + e30 + " x1 -4" + e30 + " x2 = -2" + e30 + " ;", "2; +1x1 -2x2 = -1"},
	{"+1" + e30 + " x1 +1 x2 +1 x3 >= 2 ;", "3; +2x1 +1x2 +1x3 >= 2"},
	{"+1" + e30 + " x1 +1 x2 = 1 ;", "!line 1: even with common factors divided out"},
	{"min: 1" + e30 + " x1 ;", "!the objective's coefficients"},
	{"* #variable= 1 #constraint= 2\n+1 x1 >= 1 ;", "!declares 2 constraints, but the file has 1"},
	{"+1 x1 >= 1 ;\n+1 x1 >= 1", "!line 2: the last constraint does not end"},
	{"+1 x1 >= 1\n+1 x2 >= 1 ;", `!line 2: "+1" is out of place`},
	{"+1 x1 x2 >= 1 ;", "!product"},
	{"+1 x1 * x2 >= 1 ;", "!line 1"},
	{"+1 x1 +2 >= 1 ;", `!">=" is out of place`},
	{"+1 x1 >= x2 ;", `!"x2" is out of place`},
	{"+1 x1 ;", `!";" is out of place`},
	{"+0.5 x1 >= 1 ;", `!"+0.5" is not a whole number`},
	{"+1 x0 >= 1 ;", `!"x0" is not a literal`},
	{"+1 y >= 1 ;", `!"y" is not a literal`},
	{"+1 x99999999 >= 1 ;", "!past the limit"},
	{"min: x1 ;\nmin: x2 ;", `!line 2: "min:" is out of place`},
}

func TestRead(t *testing.T) {
	for _, test := range cases {
		m, err := read(t, test.text)
		if fault, wrong := strings.CutPrefix(test.want, "!"); wrong && (err == nil || !strings.Contains(err.Error(), fault)) || !wrong && (err != nil || show(m) != test.want) {
			t.Errorf("%q gives %q and %v, want %q", test.text, show(m), err, test.want)
		}
	}
}

func TestRowsKeepTheirSolutions(t *testing.T) {
	random, reduced := rand.New(rand.NewPCG(1, 0)), 0
	relations := map[string][3]bool{"<": {true}, "<=": {true, true}, "=": {false, true}, ">=": {false, true, true}, ">": {2: true}}
	for range 600 {
		scale := new(big.Int).Lsh(big.NewInt(3), uint(70*random.IntN(2)))
		draw := func() *big.Int {
			n := big.NewInt(random.Int64N(9) - 4)
			if random.IntN(6) > 0 {
				n.Mul(n, scale)
			}
			return n
		}
		var sums [8]big.Int // for each assignment of three variables
		text := "* #variable= 3 #constraint= 1\n"
		for range 1 + random.IntN(4) {
			coef, v, negated := draw(), random.IntN(3), random.IntN(2)
			text += fmt.Sprintf("%+d %sx%d ", coef, "~"[:negated], v+1)
			for mask := range sums {
				if mask>>v&1 != negated {
					sums[mask].Add(&sums[mask], coef)
				}
			}
		}
		relation, bound := []string{"<", "<=", "=", ">=", ">"}[random.IntN(5)], draw()
		text += fmt.Sprintf("%s %d ;", relation, bound)
		m, err := read(t, text)
		if errors.As(err, new(claim.LimitError)) && !scale.IsInt64() {
			continue
		} else if err != nil {
			t.Fatalf("%s: %v", text, err)
		} else if !scale.IsInt64() {
			reduced++
		}
		for mask := range sums {
			if x := (claim.Assignment{mask&1 > 0, mask&2 > 0, mask&4 > 0}); x.Satisfies(m.Rows[0]) != relations[relation][1+sums[mask].Cmp(bound)] {
				t.Fatalf("%s and %s differ at %v", text, show(m), x)
			}
		}
	}
	if reduced < 200 {
		t.Errorf("only %d large rows were read", reduced)
	}
}

func TestOneLongLine(t *testing.T) {
	const rows = 70000
	for _, text := range []string{fmt.Sprintf("p cnf 1000000 %d\n", rows) + strings.Repeat("-1000000 999999 0 ", rows), strings.Repeat("-1 x1000000 >= 0 ; ", rows)} {
		if m, err := read(t, text); err != nil || len(m.Rows) != rows || m.Vars != 1000000 {
			t.Errorf("%.20q gives %s: %v", text, m, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, test := range cases {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := read(t, text)
		if err == nil {
			if err := m.Validate(); err != nil {
				t.Errorf("the model is not valid: %v", err)
			}
		} else if !errors.As(err, new(claim.InputError)) && !errors.As(err, new(claim.LimitError)) {
			t.Error(err)
		}
	})
}
