package modelfile

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

// maxDigits bounds a numeral, since reading one takes quadratic time.
const maxDigits = 10000

// A statement is the objective or a constraint, as far as it has been read.
type statement struct {
	line     int
	sense    claim.Sense
	sum      sum
	relation string
	// coef waits for its variable, or after the relation is the bound. sign is one that stood apart.
	coef *big.Int
	sign string
	// afterLiteral tells a product from a term whose coefficient 1 is left out.
	afterLiteral bool
}

type opbReader struct {
	builder
	statement
	declaredVars, declaredRows int // −1 without a header
}

func readOPB(f *textfile.File) (claim.Model, error) {
	r := opbReader{builder: builder{File: f}, declaredVars: -1, declaredRows: -1}
	comment := false
	for line := range f.Lines() {
		if comment = comment && line.Continued; comment {
			continue
		}
		text := textfile.Plain(line.Text)
		var err error
		if comment, err = r.readLine(line.Number, text); err != nil {
			return claim.Model{}, err
		}
	}
	switch rows := len(r.model.Rows); {
	case f.Err() != nil:
		return claim.Model{}, f.Err()
	case r.line != 0:
		return claim.Model{}, f.Errorf(r.line, "the last constraint does not end with ;, so the file may be cut short")
	case rows == 0 && r.model.Sense == claim.Decide && r.declaredRows < 0:
		return claim.Model{}, f.Empty("constraints")
	case rows < r.declaredRows:
		return claim.Model{}, f.Faultf("the header declares %d constraints, but the file has %d; correct it, unless the file is cut short", r.declaredRows, rows)
	case r.declaredRows >= 0 && (rows > r.declaredRows || r.model.Vars > r.declaredVars):
		f.Notef("%s has %d variables and %d constraints, more than its header declares; all were read.", f.Name, r.model.Vars, rows)
	}
	return r.model, nil
}

// readLine reports whether the line ends in a comment.
func (r *opbReader) readLine(line int, text string) (comment bool, err error) {
	for first := true; ; first = false {
		var token string
		switch token, text = nextToken(text); {
		case token == "":
			return false, nil
		case (token == "*" || token == "#") && (first || r.line == 0):
			return true, r.readHeader(line, text)
		case token == "*" && r.coef != nil: // as in 2*x1
			continue
		}
		if r.line == 0 {
			r.line = line
		}
		if err := r.readToken(line, token); err != nil {
			return false, err
		}
	}
}

// nextToken needs no spaces round a relation, a sign or a semicolon.
func nextToken(text string) (token, rest string) {
	text = strings.TrimLeft(text, " \t\f\v\x1a")
	end := min(len(text), 1)
	span := func(alphabet string) { end = len(text) - len(strings.TrimLeft(text[end:], alphabet)) }
	switch {
	case text == "", strings.Contains(";*#", text[:1]):
	case strings.Contains("<>=", text[:1]):
		span("=")
	case strings.Contains("+-0123456789", text[:1]):
		span("0123456789.eE")
	default:
		if end = strings.IndexAny(text, " \t;*<>=+-:"); end < 0 {
			end = len(text)
		} else if text[end] == ':' {
			end++
		}
	}
	return text[:end], text[end:]
}

func (r *opbReader) readHeader(line int, comment string) error {
	if r.declaredRows >= 0 || r.terms > 0 || !strings.Contains(comment, "#variable") {
		return nil
	}
	found := regexp.MustCompile(`#variable\s*=\s*(\d+)\s+#constraint\s*=\s*(\d+)`).FindStringSubmatch(comment)
	if found == nil {
		return nil
	}
	counts, err := r.Ints([]textfile.Field{{Text: found[1], Line: line}, {Text: found[2], Line: line}})
	if err != nil {
		return err
	}
	if counts[0] > claim.MaxVars {
		return r.tooManyVars(line, found[1])
	}
	r.declaredVars, r.declaredRows, r.model.Vars = counts[0], counts[1], counts[0]
	return nil
}

func (r *opbReader) readToken(line int, token string) error {
	left, idle := r.relation == "", r.coef == nil && r.sign == ""
	switch token {
	case ";":
		return r.endStatement(line)
	case "min:", "max:":
		if r.model.Sense == claim.Decide && r.sense == claim.Decide && left && idle && len(r.sum.terms) == 0 {
			r.sense = map[string]claim.Sense{"min:": claim.Minimise, "max:": claim.Maximise}[token]
			return nil
		}
	case ">=", "<=", "=", "==", ">", "<":
		if left && idle && r.sense == claim.Decide {
			r.relation = token
			return nil
		}
	case "+", "-":
		if idle {
			r.sign, r.afterLiteral = token, false
			return nil
		}
	default:
		if !strings.Contains("+-0123456789", token[:1]) {
			return r.readLiteral(line, token)
		}
		if r.coef == nil {
			return r.readNumber(line, token)
		}
	}
	return r.unexpected(line, token)
}

func (r *opbReader) unexpected(line int, token string) error {
	return r.Errorf(line, "%s is out of place; a constraint reads like +2 x1 -1 ~x2 >= 1 ; and the one objective like min: +1 x1 ;", textfile.Quote(token))
}

func (r *opbReader) readNumber(line int, token string) error {
	if len(token) > maxDigits {
		return r.Limitf(line, "%s is past the limit of %d digits", textfile.Quote(token), maxDigits)
	}
	var ok bool
	if r.coef, ok = new(big.Int).SetString(textfile.Whole(token), 10); !ok {
		return r.Errorf(line, "%s is not a whole number in plain digits; scale the row to integers", textfile.Quote(token))
	}
	if r.sign == "-" {
		r.coef.Neg(r.coef)
	}
	r.sign, r.afterLiteral = "", false
	return nil
}

func (r *opbReader) readLiteral(line int, token string) error {
	name, negated := strings.CutPrefix(token, "~")
	digits, named := strings.CutPrefix(name, "x")
	v, err := strconv.ParseUint(digits, 10, 64)
	switch {
	case !named || err != nil || v == 0:
		return r.Errorf(line, "%s is not a literal; the variables are x1, x2, ..., and a comment begins with *", textfile.Quote(token))
	case v > claim.MaxVars:
		return r.tooManyVars(line, token)
	case r.relation != "":
		return r.unexpected(line, token)
	case r.afterLiteral:
		return r.Errorf(line, "%s makes a product of variables; only linear constraints are read", textfile.Quote(token))
	case r.sign == "-":
		r.coef = big.NewInt(-1)
	case r.coef == nil:
		r.coef = big.NewInt(1)
	}
	r.sum.add(r.coef, claim.Var(v), negated)
	r.model.Vars = max(r.model.Vars, int(v))
	r.coef, r.sign, r.afterLiteral = nil, "", true
	return r.spend(line)
}

func (r *opbReader) endStatement(line int) error {
	s := r.statement
	r.statement = statement{}
	switch {
	case s.sense != claim.Decide && s.sign == "":
		if s.coef != nil {
			s.sum.constant.Add(&s.sum.constant, s.coef)
		}
		if !s.sum.setObjective(&r.model, s.sense) {
			return r.Limitf(s.line, "the sizes of the objective's coefficients add up to more than the limit of 2^61; scale it down")
		}
		return nil
	case s.relation == "" || s.coef == nil:
		return r.unexpected(line, ";")
	}
	row, fits := s.sum.row(s.relation, s.coef)
	if !fits {
		return r.Limitf(s.line, "even with common factors divided out, the sizes of this constraint's coefficients add up to more than the limit of 2^61")
	}
	if r.model.Rows = append(r.model.Rows, row); len(row.Terms) == 0 {
		return r.spend(line)
	}
	return nil
}
