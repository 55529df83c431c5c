// Package solution reads what an outside solver says about a model: the s and v lines of a
// SAT, MaxSAT or pseudo-Boolean solver, MiniSat's result file, and the solution files of
// HiGHS, SCIP, CBC, GLPK and Gurobi. It passes over any line that it does not know, which is
// safe because the values are checked afterwards.
package solution

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/lazy"
	"hatcheck/internal/textfile"
)

// A Status is what a solver says of a model.
type Status int

// The statuses. An output without values that denies nothing is Silent.
const (
	Silent Status = iota
	Solved
	Infeasible
)

// opening matches the start of a line that only a solver writes, and denial that of one which
// says that there is no solution. Both expect single spaces between words.
var (
	opening = anyOf(
		`s (SATISFIABLE|OPTIMUM|UNKNOWN)`, `c UNKNOWN`, // the competitions
		`SAT$`, `INDET$`, // MiniSat
		`Model status`, `Index Status `, // HiGHS
		`solution status:`, `objective value:`, `SCIP (version|Status)`, // SCIP
		`Optimal - objective`, `Stopped on`, // CBC
		`s mip \d`, `Status: INTEGER`, // GLPK, and HiGHS in its styles 2 and 3
		`# Objective value`, // Gurobi
	)
	denial = anyOf(
		`s UNSATISFIABLE`,
		`UNSAT$`,
		`Model status: Infeasible`,
		`solution status: infeasible`, `SCIP Status : problem is solved \[infeasible\]`,
		`Infeasible`, `Integer infeasible`,
		`s mip \d+ \d+ n`, `Status: INTEGER EMPTY`,
	)
)

func anyOf(patterns ...string) func() *regexp.Regexp {
	return lazy.Regexp("^(" + strings.Join(patterns, "|") + ")")
}

// longLog is a number of comments, with nothing else, that only a solver would write. Its
// verdict may then be out of sight.
const longLog = 200

// Recognise reports whether the start of a file is that of a solver's output.
func Recognise(head []byte) bool {
	comments, others := 0, 0
	for text := range bytes.Lines(head) {
		fields := strings.Fields(string(text))
		line := strings.Join(fields, " ")
		switch {
		case line == "":
		case opening().MatchString(line), denial().MatchString(line):
			return true
		case fields[0] == "v" && len(fields) > 1 && strings.ContainsAny(fields[1][:1], "-x123456789"):
			return true
		case fields[0] == "c":
			comments++
		default:
			others++
		}
	}
	return others == 0 && comments > longLog
}

// Read reads the values of the variables 1..vars, and fails if the solver gave none. The
// solver may call them by their names, if those are given, or else x1, x2, ....
func Read(file *textfile.File, vars int, names []string) (claim.Assignment, error) {
	x, status, err := parse(file, vars, names)
	switch {
	case err != nil:
		return nil, err
	case status == Infeasible:
		return nil, file.Faultf("the solver says that there is no solution, which is not a witness; --solver runs a SAT solver and checks its proof")
	case status == Silent:
		return nil, file.Faultf("the solver's output holds no solution")
	}
	return x, nil
}

// Parse reads a solver's output. Variables that it leaves out are 0, and those past
// vars are the encoding's own. Of several solutions the last counts.
func Parse(file *textfile.File, vars int) (claim.Assignment, Status, error) {
	return parse(file, vars, nil)
}

func parse(file *textfile.File, vars int, names []string) (claim.Assignment, Status, error) {
	p := newParser(file, vars, names)
	var kind string // the first word of the line, which may come in several pieces
	var fault error
	for line := range file.Lines() {
		fields := strings.Fields(string(line.Text))
		if !line.Continued && len(fields) > 0 {
			kind = fields[0]
		}
		switch {
		case len(fields) == 0 || p.over:
		case kind == "v" && !line.Continued && !p.isValueLine(fields):
			fault = cmp.Or(fault, p.literals(line.Number, fields[1:]))
		case kind == "c" && (line.Continued || !p.isValueLine(fields)):
		case kind == "v" && line.Continued, p.bare:
			fault = cmp.Or(fault, p.literals(line.Number, fields))
		default:
			fault = cmp.Or(fault, p.line(line.Number, fields))
		}
	}
	if p.denied { // whatever values come with that, such as those of a relaxation
		return nil, Infeasible, file.Err()
	}
	return p.x, p.status, cmp.Or(file.Err(), fault)
}
