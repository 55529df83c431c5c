package solution

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

// tolerance is how far from 0 or 1 a floating-point solver may leave a value.
const tolerance = 1e-4

// A layout is how a solver's file gives the value of each variable.
type layout int

const (
	// pairs are "x1 1", perhaps after an index, as HiGHS, SCIP, CBC and Gurobi write them.
	pairs layout = iota
	// highsTable has a column Primal, and the name last.
	highsTable
	// glpkRaw has "j 1 1", with the number of the variable.
	glpkRaw
	// glpkRows are what comes before glpkColumns, a table of "1 x1 * 1 0 1".
	glpkRows
	glpkColumns
)

type parser struct {
	*textfile.File
	// named finds a variable by its name. With numbered, any other x7 is variable 7.
	named    map[string]int
	numbered bool

	x      claim.Assignment
	given  []bool
	status Status
	denied bool
	layout layout
	// bare is set when literals come without a v, over when the values have ended, and
	// stale when the next value begins a new solution.
	bare, over, stale bool
	// primalAt is the field of a highsTable that holds the value.
	primalAt int
	// wrapped is the start of a line of glpkColumns whose name was too long for it.
	wrapped []string
}

func newParser(file *textfile.File, vars int, names []string) *parser {
	p := &parser{File: file, x: make(claim.Assignment, vars), given: make([]bool, vars), named: make(map[string]int, len(names))}
	for i, name := range names {
		p.named[name] = i + 1
	}
	// If the user's own names look like those of an export, they are the ones meant.
	p.numbered = !slices.ContainsFunc(names, func(name string) bool { return number(name) > 0 })
	return p
}

// number is the 7 of x7, or 0.
func number(name string) int {
	digits, numbered := strings.CutPrefix(name, "x")
	v, err := strconv.ParseUint(digits, 10, 31)
	if !numbered || err != nil {
		return 0
	}
	return int(v)
}

// variable is the number of a name, or 0.
func (p *parser) variable(name string) int {
	if v := p.named[name]; v > 0 || !p.numbered {
		return v
	}
	return number(name)
}

// isValueLine tells the value of a variable that is called c, o or v from a competition's line.
func (p *parser) isValueLine(fields []string) bool {
	if len(fields) < 2 || p.named[fields[0]] == 0 {
		return false
	}
	_, err := strconv.ParseFloat(fields[1], 64)
	return err == nil && (len(fields) == 2 || len(fields) == 3 && strings.HasPrefix(fields[2], "(obj:"))
}

// line reads any line but one of literals.
func (p *parser) line(number int, fields []string) error {
	text := strings.Join(fields, " ")
	begins := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
	}
	switch {
	case text == "SAT":
		p.bare, p.status = true, Solved
	case denial().MatchString(text):
		p.denied = true
	case fields[0] == "o" && !p.isValueLine(fields):
		p.stale = true
	case text == "Rows" || text == "Statistics" || begins("# Rows", "# Dual", "# Basis", "Integer feasibility"):
		p.over = p.layout != highsTable // which has its status at the end
		p.primalAt = 0
	case begins("objective value:", "Optimal - objective", "# Columns"):
		p.status = Solved // and perhaps all zero, which is not listed
	case begins("Status: INTEGER UNDEFINED"), begins("s mip ") && slices.Contains(fields, "u"):
		p.over = true
	case begins("s mip "):
		p.layout = glpkRaw
	case begins("No. Row name"):
		p.layout = glpkRows
	case begins("No. Column name"):
		p.layout = glpkColumns
	case fields[0] == "Index" && slices.Contains(fields, "Primal") && p.layout != highsTable:
		p.layout = highsTable
		p.primalAt = slices.Index(fields, "Primal") - 1 // a MIP leaves the column Status empty
	default:
		return p.entry(number, fields)
	}
	return nil
}

// entry reads a line that may give the value of one variable.
func (p *parser) entry(line int, fields []string) error {
	index, err := strconv.Atoi(fields[0])
	indexed := err == nil && index >= 0
	switch p.layout {
	case pairs:
		if len(fields) > 2 && indexed && p.variable(fields[1]) > 0 && !strings.HasPrefix(fields[2], "(") {
			return p.value(line, fields[1], fields[2])
		}
		// In a log, a sentence may begin with a word that is also the name of a variable.
		if len(fields) > 1 && (p.named[fields[0]] == 0 || strings.ContainsAny(fields[1][:1], "+-.0123456789")) {
			return p.value(line, fields[0], fields[1])
		}
	case highsTable:
		if p.primalAt > 0 && len(fields) > p.primalAt+1 {
			return p.value(line, fields[len(fields)-1], fields[p.primalAt])
		}
	case glpkRaw:
		if len(fields) == 3 && fields[0] == "j" {
			return p.setValue(line, "column "+fields[1], number("x"+fields[1]), fields[2])
		}
	case glpkColumns:
		fields, p.wrapped = append(p.wrapped, fields...), nil
		fields = slices.DeleteFunc(fields, func(field string) bool { return field == "*" }) // marks an integer
		if len(fields) > 2 {
			return p.value(line, fields[1], fields[2])
		}
		p.wrapped = fields
	}
	return nil
}

// value passes over a name that is not a variable's.
func (p *parser) value(line int, name, text string) error {
	return p.setValue(line, name, p.variable(name), text)
}

func (p *parser) setValue(line int, name string, v int, text string) error {
	if v == 0 {
		return nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(value) <= tolerance || math.Abs(value-1) <= tolerance) {
		return p.Errorf(line, "%s has the value %s, which is neither 0 nor 1", name, textfile.Quote(text))
	}
	return p.set(line, name, v, value > tolerance)
}

func (p *parser) literals(line int, fields []string) error {
	if len(fields) == 1 && len(fields[0]) == len(p.x) && strings.Trim(fields[0], "01") == "" {
		// MaxSAT solvers write one digit for each variable.
		for i, digit := range fields[0] {
			p.x[i] = digit == '1'
		}
		p.status, p.stale = Solved, true
		return nil
	}
	for _, field := range fields {
		if field == "0" {
			p.status, p.stale = Solved, true
			continue
		}
		name := strings.TrimLeft(field, "-~")
		v := p.variable(name)
		if v == 0 {
			v = number("x" + name)
		}
		if v == 0 {
			return p.Errorf(line, "%s is not a literal such as 3, -3 or -x3", textfile.Quote(field))
		}
		if err := p.set(line, field, v, name == field); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) set(line int, field string, v int, value bool) error {
	p.status = Solved
	if p.stale {
		clear(p.x)
		clear(p.given)
		p.stale = false
	}
	if v > len(p.x) {
		return nil
	}
	if p.given[v-1] && p.x[v-1] != value {
		return p.Errorf(line, "%s gives variable %d a second value", textfile.Quote(field), v)
	}
	p.x[v-1], p.given[v-1] = value, true
	return nil
}
