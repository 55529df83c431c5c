package modelfile

import (
	"cmp"
	"slices"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

// An mpsRow is a line of the section ROWS, with what later sections add to it.
type mpsRow struct {
	line int
	// relation is empty for a row of type N.
	relation string
	left     sum
	// The digits of a right side or a range that is not given are nil.
	right, width decimal
}

// An mpsReader reads MPS, fixed or free, as words with spaces between them.
type mpsReader struct {
	ilpBuilder
	section string
	// sense is Decide until the file gives one.
	sense     claim.Sense
	rows      []*mpsRow
	rowNamed  map[string]*mpsRow
	objective *mpsRow
	// inMarkers is set between the markers INTORG and INTEND.
	inMarkers bool
	// vector is the name of the right side, the ranges or the bounds of this section.
	vector string
}

var (
	mpsSections  = []string{"NAME", "OBJSENSE", "ROWS", "LAZYCONS", "COLUMNS", "RHS", "RANGES", "BOUNDS", "ENDATA"}
	mpsRelations = map[string]string{"N": "", "L": "<=", "G": ">=", "E": "="}
	mpsSenses    = map[string]claim.Sense{"MIN": claim.Minimise, "MINIMIZE": claim.Minimise, "MAX": claim.Maximise, "MAXIMIZE": claim.Maximise}
)

func readMPS(b *builder) error {
	r := mpsReader{ilpBuilder: ilpBuilder{builder: b}, rowNamed: map[string]*mpsRow{}}
	for line := range r.lines {
		line.Text = withPlainSigns(line.Text)
		if err := r.readLine(line); err != nil {
			return err
		}
	}
	if r.section != "ENDATA" {
		return r.Faultf("the file stops before its ENDATA, and may be cut short")
	}
	for _, row := range r.rows {
		if err := r.addMPSRow(row); err != nil {
			return err
		}
	}
	r.assumeBinary()
	return r.finish("give it a bound of type BV")
}

func (r *mpsReader) readLine(line textfile.WholeLine) error {
	if line.Text[0] == '*' {
		if line.Text == "*SENSE:Maximize" { // all that PuLP writes of it
			r.Notef("The objective is maximised, as the comment on line %d of %s says.", line.Number, r.Name)
			r.sense = claim.Maximise
		}
		return nil
	}
	words := strings.Fields(line.Text)
	keyword := strings.ToUpper(words[0])
	takesWords := keyword == "NAME" && r.section == "" || keyword == "OBJSENSE" && len(words) == 2
	if slices.Contains(mpsSections, keyword) && (len(words) == 1 || takesWords) && r.section != "ENDATA" {
		r.section, r.vector = keyword, ""
		if len(words) == 1 || keyword == "NAME" {
			return nil
		}
		words = words[1:]
	}
	switch {
	case r.section == "OBJSENSE" && len(words) == 1 && mpsSenses[strings.ToUpper(words[0])] != claim.Decide:
		r.sense = mpsSenses[strings.ToUpper(words[0])]
		return nil
	case len(words) == 1:
	case r.section == "ROWS" || r.section == "LAZYCONS":
		return r.readRow(line, words)
	case r.section == "COLUMNS":
		return r.readColumn(line, words)
	case r.section == "RHS" || r.section == "RANGES":
		return r.readRightSides(line, words)
	case r.section == "BOUNDS":
		return r.readBound(line, words)
	}
	return r.Errorf(line.Number, "%s is not read; the sections are %s, and a comment begins with *", textfile.Quote(line.Text), strings.Join(mpsSections, ", "))
}

func (r *mpsReader) malformed(line textfile.WholeLine, form string) error {
	return r.Errorf(line.Number, "%s is not a line of %s, which reads like %s; a name cannot have spaces", textfile.Quote(line.Text), r.section, form)
}

func (r *mpsReader) readRow(line textfile.WholeLine, words []string) error {
	relation, known := mpsRelations[strings.ToUpper(words[0])]
	if !known || len(words) != 2 {
		return r.malformed(line, "L ROW, with the type N, L, G or E")
	}
	name, row := words[1], &mpsRow{line: line.Number, relation: relation}
	if earlier := r.rowNamed[name]; earlier != nil {
		return r.Errorf(line.Number, "the row %s is also on line %d; rename one of them", textfile.Quote(name), earlier.line)
	}
	switch {
	case relation == "" && r.objective == nil:
		r.objective = row
	case relation == "":
		r.Notef("The row %s of %s was dropped: it is of type N, and only the first such is the objective.", textfile.Quote(name), r.Name)
	}
	r.rows = append(r.rows, row)
	r.rowNamed[name] = row
	return r.spend(line.Number, 1)
}

// eachEntry reads pairs of a row and a number.
func (r *mpsReader) eachEntry(line int, words []string, use func(name string, row *mpsRow, value decimal) error) error {
	for pair := range slices.Chunk(words, 2) {
		row := r.rowNamed[pair[0]]
		if row == nil {
			return r.Errorf(line, "%s is not a row; list it under ROWS", textfile.Quote(pair[0]))
		}
		value, err := r.number(line, pair[1])
		if err == nil {
			err = use(pair[0], row, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *mpsReader) readColumn(line textfile.WholeLine, words []string) error {
	if len(words) == 3 && words[1] == "'MARKER'" && (words[2] == "'INTORG'" || words[2] == "'INTEND'") {
		r.inMarkers = words[2] == "'INTORG'"
		return nil
	}
	if len(words) != 3 && len(words) != 5 {
		return r.malformed(line, "COLUMN ROW 1, or COLUMN ROW 1 ROW 2")
	}
	v, d, err := r.column(line.Number, words[0])
	if err != nil {
		return err
	}
	if int(v) < r.model.Vars {
		return r.Errorf(line.Number, "the column %s began on line %d, and another has come between; keep its lines together", textfile.Quote(words[0]), d.line)
	}
	d.integer = r.inMarkers
	return r.eachEntry(line.Number, words[1:], func(name string, row *mpsRow, value decimal) error {
		if terms := row.left.terms; len(terms) > 0 && terms[len(terms)-1].v == v {
			return r.Errorf(line.Number, "the column %s has a second entry in the row %s; keep one", textfile.Quote(words[0]), textfile.Quote(name))
		}
		row.left.add(value, v.Lit())
		return r.spend(line.Number, 1)
	})
}

// sameVector refuses a second set of right sides, ranges or bounds, which states another model.
func (r *mpsReader) sameVector(line int, name string) error {
	r.vector = cmp.Or(r.vector, name)
	if name != r.vector {
		return r.Errorf(line, "%s has the two sets %s and %s; keep the one that is meant", r.section, textfile.Quote(r.vector), textfile.Quote(name))
	}
	return nil
}

func (r *mpsReader) readRightSides(line textfile.WholeLine, words []string) error {
	if len(words) > 5 {
		return r.malformed(line, "SET ROW 1, or SET ROW 1 ROW 2")
	}
	if len(words)%2 == 1 {
		if err := r.sameVector(line.Number, words[0]); err != nil {
			return err
		}
		words = words[1:]
	}
	return r.eachEntry(line.Number, words, func(name string, row *mpsRow, value decimal) error {
		entry := &row.right
		if r.section == "RANGES" {
			entry = &row.width
		}
		if entry.digits != nil || r.section == "RANGES" && row.relation == "" {
			return r.Errorf(line.Number, "the row %s cannot take this entry of %s: it has one already, or is of type N", textfile.Quote(name), r.section)
		}
		*entry = value
		return nil
	})
}

// mpsBounds gives the relation of each type of bound that has a value.
var mpsBounds = map[string]string{"UP": "<=", "UI": "<=", "LO": ">=", "LI": ">=", "FX": "="}

func (r *mpsReader) readBound(line textfile.WholeLine, words []string) error {
	const form = "UP SET COLUMN 1, with the type UP, LO, FX, BV, UI, LI, MI, PL or FR"
	kind, words := strings.ToUpper(words[0]), words[1:]
	relation, needsValue := mpsBounds[kind]
	// The name of the set may be left out, and a type that needs no value may have one.
	endsInColumn := r.find(words[len(words)-1]) != 0
	if len(words) == 3 || len(words) == 2 && !needsValue && endsInColumn {
		if err := r.sameVector(line.Number, words[0]); err != nil {
			return err
		}
		words = words[1:]
	}
	if len(words) > 2 || needsValue && len(words) != 2 {
		return r.malformed(line, form)
	}
	v := r.find(words[0])
	if v == 0 {
		return r.Errorf(line.Number, "%s is not a column; a line of BOUNDS reads like %s", textfile.Quote(words[0]), form)
	}
	d := &r.domains[v-1]
	d.bounded = true
	d.integer = d.integer || kind == "BV" || kind == "UI" || kind == "LI"
	switch {
	case needsValue:
		return r.bound(line.Number, d, relation, words[1])
	case kind == "BV":
		d.lower, d.upper = ratZero, ratOne
	case kind == "MI":
		d.lower = nil
	case kind == "PL":
		d.upper = nil
	case kind == "FR":
		d.lower, d.upper = nil, nil
	default:
		return r.malformed(line, form)
	}
	return nil
}

func (r *mpsReader) addMPSRow(row *mpsRow) error {
	if err := r.Stopped(); err != nil {
		return err
	}
	right := row.right
	if right.digits == nil {
		right = whole(0)
	}
	switch {
	case row == r.objective:
		row.left.addConstant(right.negated()) // the format's rule for a constant
		return r.setObjective(row.line, cmp.Or(r.sense, claim.Minimise), &row.left)
	case row.relation == "":
		return nil
	case row.width.digits == nil:
		return r.addRow(row.line, &row.left, row.relation, right)
	}
	// A range reaches up from a row of type G and down from one of type L. For E its sign says which.
	relation, reach := row.relation, row.width
	switch negative := reach.digits.Sign() < 0; {
	case relation == "=" && negative:
		relation = "<="
	case relation == "=":
		relation = ">="
	case negative != (relation == "<="):
		reach = reach.negated()
	}
	if err := r.addCopy(row.line, &row.left, relation, right); err != nil {
		return err
	}
	return r.addRow(row.line, &row.left, reversed[relation], right.plus(reach))
}

// assumeBinary applies the format's old rule to the integer columns without any bound.
func (r *mpsReader) assumeBinary() {
	count, first := 0, ""
	for i := range r.domains {
		if d := &r.domains[i]; d.integer && !d.bounded {
			d.upper = ratOne
			count++
			first = cmp.Or(first, r.model.Names[i])
		}
	}
	if count > 0 {
		r.Notef("The integer columns of %s that have no bound, %d in all and the first %s, were taken to be 0 or 1.", r.Name, count, textfile.Quote(first))
	}
}
