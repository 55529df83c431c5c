package modelfile

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

type dimacsReader struct {
	builder
	// header is the line of "p cnf", or 0, and clauses what it declares.
	header, clauses int
	clause          []claim.Lit
}

func readDIMACS(f *textfile.File) (claim.Model, error) {
	r := dimacsReader{builder: builder{File: f}}
	comment, ended := false, false
	for line := range f.Lines() {
		text := strings.TrimSpace(textfile.Plain(line.Text))
		if !line.Continued {
			comment = text == "" || text[0] == 'c' || text[0] == '#'
		}
		var err error
		switch {
		case comment:
		case ended: // SATLIB's files end with % and 0
			if text != "0" {
				f.Skip(line.Number, text)
			}
		case text == "%":
			ended = true
		case line.Continued, strings.Trim(text[:1], "-+0123456789") == "":
			err = r.readLiterals(line.Number, text)
		case strings.Fields(text)[0] == "p":
			err = r.readHeader(line.Number, text)
		case r.header == 0 && r.terms == 0:
			f.Skip(line.Number, text)
		default:
			err = r.readLiterals(line.Number, text)
		}
		if err != nil {
			return claim.Model{}, err
		}
	}
	if f.Err() != nil {
		return claim.Model{}, f.Err()
	}
	return r.finish()
}

func (r *dimacsReader) readHeader(line int, text string) error {
	words := strings.Fields(text)
	if len(words) != 4 || words[1] != "cnf" || r.header != 0 || r.terms > 0 {
		return r.Errorf(line, "%s is not understood; there must be one line p cnf VARIABLES CLAUSES, before the clauses", textfile.Quote(text))
	}
	counts, err := r.Ints([]textfile.Field{{Text: words[2], Line: line}, {Text: words[3], Line: line}})
	switch {
	case err != nil:
		return err
	case slices.Min(counts) < 0:
		return r.Errorf(line, "%s has a negative count", textfile.Quote(text))
	case counts[0] > claim.MaxVars:
		return r.tooManyVars(line, words[2])
	}
	r.header, r.model.Vars, r.clauses = line, counts[0], counts[1]
	return nil
}

func (r *dimacsReader) readLiterals(line int, text string) error {
	for word := range strings.FieldsSeq(text) {
		if (word == "c" || word == "#") && len(r.clause) == 0 {
			break // a comment after a clause
		}
		number, err := strconv.ParseInt(word, 10, 32)
		v := int(max(number, -number))
		switch {
		case errors.Is(err, strconv.ErrSyntax):
			return r.Errorf(line, "%s is not a literal; a clause is nonzero integers, and then 0", textfile.Quote(word))
		case r.header != 0 && v > r.model.Vars:
			return r.Errorf(line, "the literal %s is past the %d variables that line %d declares", textfile.Quote(word), r.model.Vars, r.header)
		case v > claim.MaxVars:
			return r.tooManyVars(line, word)
		}
		if v != 0 || len(r.clause) == 0 {
			if err := r.spend(line); err != nil {
				return err
			}
		}
		if r.model.Vars = max(r.model.Vars, v); v != 0 {
			r.clause = append(r.clause, claim.Lit(number))
		} else {
			r.endClause()
		}
	}
	return nil
}

func (r *dimacsReader) endClause() {
	slices.Sort(r.clause)
	r.model.Rows = append(r.model.Rows, claim.Clause(slices.Compact(r.clause)...))
	r.clause = r.clause[:0]
}

// finish refuses a file that may be cut short, since its answer would be to another question.
func (r *dimacsReader) finish() (claim.Model, error) {
	if len(r.clause) > 0 {
		return claim.Model{}, r.Faultf("the last clause does not end with 0; the file may be cut short")
	}
	switch rows := len(r.model.Rows); {
	case r.header == 0 && rows == 0:
		return claim.Model{}, r.Empty("model in DIMACS CNF or OPB")
	case r.header == 0:
		r.Notef("%s has no line p cnf, and was read as %d clauses over %d variables.", r.Name, rows, r.model.Vars)
	case rows != r.clauses:
		return claim.Model{}, r.Errorf(r.header, "this declares %d clauses, but the file has %d; correct the line, unless the file is cut short", r.clauses, rows)
	}
	return r.model, nil
}
