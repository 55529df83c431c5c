package solution

import (
	"slices"
	"strings"
	"testing"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

func read(t *testing.T, text string, names ...string) (claim.Assignment, error) {
	t.Helper()
	file, err := textfile.New(t.Context(), "out", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	if !Recognise(file.Head()) {
		t.Errorf("%.80q is not recognised", text)
	}
	return Read(file, 3, names)
}

func TestEveryOutputGivesTheSameValues(t *testing.T) {
	for name, text := range map[string]string{
		"competition":     "c x1 1\ns SATISFIABLE\nv -1 2\nv 3 4 -5 0\nc exit 10\n",
		"partial":         "v 2 3 0\r\n",
		"after a log":     strings.Repeat("c a long line of statistics\n", 5000) + "s SATISFIABLE\nv -1 2 3 0\n",
		"one long line":   "v -1 " + strings.Repeat("-4 ", 1<<19) + "2 3 0\n",
		"pseudo-Boolean":  "o 3\nv x1 x2 x3\no 2\nv -x1 x2\nv x3\ns OPTIMUM FOUND\n",
		"two solutions":   "v 1 2 -3 0\nv -1 2 3 0\ns SATISFIABLE\n",
		"MiniSat":         "SAT\n-1 2 3 0\n",
		"HiGHS":           "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 2\n# Columns 3\nx1 -0\nx2 1\nx3 0.9999999999\n# Rows 1\nr1 2\n\n# Dual solution values\nFeasible\n# Columns 3\nx1 0.5\n",
		"HiGHS, in table": "Columns\n Index Status Lower Upper Primal Dual Type Name\n 0 0 1 0 Integer x1\n 1 0 1 1 Integer x2\n 2 0 1 1 Integer x3\nRows\n Index Status Lower Upper Primal Dual Name\n 0 1 inf 2 r1\n\nModel status: Optimal\n",
		"MaxSAT":          "o 2\ns OPTIMUM FOUND\nv 011\n",
		"HiGHS, style 2":  "c Problem: m\nc Status: INTEGER OPTIMAL\ns mip 1 3 o 2\ni 1 2\nj 1 0\nj 2 1\nj 3 1\ne o f\n",
		"HiGHS, style 3":  glpkTable("x1", "x2", "x3"),
		"HiGHS, style 4":  "Model status\nOptimal\n# Columns -2\nx2 1 1\nx3 1 2\n",
		"SCIP":            "solution status: optimal solution found\nobjective value: 2\nx2  1 \t(obj:1)\nx3  1 \t(obj:1)\n",
		"CBC":             "Optimal - objective value 2.00000000\n 1 x2 1 1\n 2 x3 1 1\n",
		"Gurobi":          "# Objective value = 2\nx1 0\nx2 1\nx3 1\n",
	} {
		if x, err := read(t, text); err != nil || !slices.Equal(x, []bool{false, true, true}) {
			t.Errorf("%s: %v, error %v", name, x, err)
		}
	}
}

// glpkTable has a row with the name of a variable, and a name on a line of its own.
func glpkTable(a, b, c string) string {
	return "Problem: m\nStatus:     INTEGER OPTIMAL\n\n No. Row name Activity\n------ ----\n 1 " + a + " 2 1\n\n" +
		" No. Column name Activity Lower bound Upper bound\n------ ---- ---- ---- ----\n" +
		" 1 " + a + " * 0 0 1\n 2 " + b + "\n * 1 0 1\n 3 " + c + " * 1 0 1\n\nInteger feasibility conditions:\n"
}

func TestValuesUnderTheUsersNames(t *testing.T) {
	for _, test := range []struct{ names, text string }{
		{"a b c", glpkTable("a", "b", "c")},
		{"v o c", "# Objective value = 2\nv 0\no 1\nc 1\n"},
		{"a b c", "SCIP version 10\na log\nobjective value: 2\nb 1 (obj:1)\nc 1 (obj:1)\nStatistics\na 7\n"},
		{"a b c", "c a comment\ns SATISFIABLE\nv -a b c\n"},
		{"a b c", "s SATISFIABLE\nv -x1 x2 x3\n"},
		{"x0 x1 x2", "s SATISFIABLE\nv -x0 x1 x2\n"},
		{"1 2 3", "Optimal - objective value 2\n 1 2 1 1\n 2 3 1 1\n"},
	} {
		if x, err := read(t, test.text, strings.Fields(test.names)...); err != nil || !slices.Equal(x, []bool{false, true, true}) {
			t.Errorf("%q: %v, error %v", test.text, x, err)
		}
	}
}

func TestOutputsWithoutAWitness(t *testing.T) {
	for text, want := range map[string]string{
		"s UNSATISFIABLE\n": "says that there is no solution",
		"Integer infeasible - objective value 0\n 0 x1 0.75 0\n": "says that there is no solution",
		"UNSAT\n":                    "says that there is no solution",
		"Model status\nInfeasible\n": "says that there is no solution",
		"solution status: infeasible\nno solution available\n":                   "says that there is no solution",
		"SCIP version 10\nSCIP Status        : problem is solved [infeasible]\n": "says that there is no solution",
		"c Problem: m\ns mip 3 3 n inf\n":                                        "says that there is no solution",
		"Problem: m\nStatus:     INTEGER EMPTY\n":                                "says that there is no solution",
		"s mip 3 3 u 0\nj 1 0\n":                                                 "holds no solution",
		"INDET\n":                                                                "holds no solution",
		"s UNKNOWN\n":                                                            "holds no solution",
		"s SATISFIABLE\n":                                                        "holds no solution",
		"v 1 two 0\n":                                                            `line 1: "two" is not a literal`,
		"v 1\nv -1 0\n":                                                          "line 2: \"-1\" gives variable 1 a second value",
		"objective value: 1\nx1 0.5 (obj:1)":                                     "line 2: x1 has the value",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestPlainListsAreNotTakenForOutput(t *testing.T) {
	for _, text := range []string{"", "000\n111\n", "c a code\n000\n", "v w\n0 1\n", "torus 8x8\n0,0 1,0\n", "Optimal code\n000\n"} {
		if Recognise([]byte(text)) {
			t.Errorf("%q is recognised", text)
		}
	}
}
