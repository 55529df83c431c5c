package textfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"hatcheck/internal/lazy"
)

// This file reads whole numbers that state a question. It takes the layouts that Fields takes for a
// witness, but refuses each line of which Fields would drop something that may be data.

// doubtfulMarks change the meaning of a number, and would pass for separators.
var doubtfulMarks = []struct {
	pattern func() *regexp.Regexp
	cause   string
}{
	{lazy.Regexp(`\d\s+[-+*=:_]+\s+\d|\\(pm|mp|times|cdot|div|frac|sqrt|bar|overline|binom|neg|[lg]eq?|infty|[lr](floor|ceil))\b`), "has arithmetic; write each number out"},
	{lazy.Regexp(`^[^<]*[^-<]>[^<]*$|^>|<[^>]*$`), "has a comparison; write each number out"},
	{lazy.Regexp(`\d%`), "has a percentage; write a whole number, and a space before a comment"},
	{lazy.Regexp(`\d['’]\d|\b[1-9]\d{0,2}[, ]0\d\d\b`), "may have a thousands separator; write digits only, without leading zeros"},
	{lazy.Regexp(`\d\s*(,\s*,[,\s]*|;\s*;[;\s]*|\|\s*\|[|\s]*)-?\d`), "has an empty cell between two numbers; fill it in, or remove it"},
}

var (
	// remark is a title or a footer that is a word and a number.
	remark = lazy.Regexp(`(?i)^\W*(p|n|m|modulus|prime|length|size|count|dimension|total|sum|table|figure|example|sheet|page|date|year|seed|version)\W`)
	bullet = lazy.Regexp(`^-\s+\S`)
	// indexHeading is a header whose first cell is empty, as pandas and R leave it, or names the row numbers.
	indexHeading = lazy.Regexp(`(?i)^"?(index|id|row|no\.?|nr\.?|number|colou?r)?"?\s*[,;\t]`)
	// thousands is a number such as 1,234 among others that commas do not part.
	thousands = lazy.Regexp(`\d,\d{3}\b.*(\s|;)-?\d|\d(\s|;|,\s)+-?\d{1,3},\d{3}\b`)
)

// A numberReader holds a file's numbers, and what stood round them.
type numberReader struct {
	*File
	fields []Field
	// heading is the last line of text above the numbers, and footer the first below them.
	heading, footer WholeLine
	// rows counts the lines of numbers, bullets those that begin with a dash, and indented those
	// that begin with an empty cell. Either is layout only if all rows have it.
	rows, bullets, indented    int
	firstBullet, firstIndented WholeLine
	// grouped is the first line that may have a thousands separator, if the file is one list.
	grouped WholeLine
}

func (f *File) readNumbers() (*numberReader, error) {
	r := &numberReader{File: f}
	for line := range f.WholeLines() {
		skipped := f.prose.skipped()
		fields, err := f.Fields(Line{Number: line.Number, Text: []byte(line.Text)}, Integers)
		switch {
		case err != nil:
		case len(fields) > 0:
			err = r.addRow(line, fields)
		case line.Text == `""`: // as a spreadsheet saves an empty cell of a lone column
			err = f.Errorf(line.Number, "the cell is empty; fill it in, or remove the line")
		case f.prose.skipped() > skipped && !strings.Contains(line.Text, `":`): // a scalar of JSON is noted, and no more
			err = r.addText(line)
		}
		if err != nil {
			return nil, err
		}
	}
	switch {
	case f.Err() != nil:
		return nil, f.Err()
	case r.indented > 0 && r.indented < r.rows:
		return nil, f.Errorf(r.firstIndented.Number, "%s begins with an empty cell; fill it in, or remove it", Quote(r.firstIndented.Text))
	case r.bullets > 0 && (r.bullets < r.rows || r.rows == 1):
		return nil, f.Errorf(r.firstBullet.Number, "the dash of %s may be a bullet, or a minus sign; leave it out, or join it to its number", Quote(r.firstBullet.Text))
	case r.bullets > 0:
		f.Notef("The dashes that begin the lines of %s were taken for bullets, and not for minus signs.", f.Name)
	}
	return r, nil
}

func (r *numberReader) addRow(line WholeLine, fields []Field) error {
	if r.footer.Number > 0 {
		return r.Errorf(r.footer.Number, "%s stands among the numbers; if it is not data, begin it with #", Quote(r.footer.Text))
	}
	if len(r.fields)+len(fields) > MaxFields {
		return r.Limitf(line.Number, "the file has more entries than the limit of %d", MaxFields)
	}
	r.fields = append(r.fields, fields...)
	r.rows++
	if len(fields) == 1 && fields[0].Text == line.Text {
		return nil
	}
	text, _, _ := strings.Cut(strings.ReplaceAll(line.Text, "−", "-"), "#")
	text, _, _ = strings.Cut(text, " %")
	text, _, _ = strings.Cut(text, "//")
	for _, mark := range doubtfulMarks {
		if mark.pattern().MatchString(text) {
			return r.Errorf(line.Number, "%s %s", Quote(line.Text), mark.cause)
		}
	}
	if bullet().MatchString(Plain([]byte(text))) {
		r.bullets++
		r.firstBullet = cmp.Or(r.firstBullet, line)
	}
	if strings.Contains(",;", line.Text[:1]) {
		r.indented++
		r.firstIndented = cmp.Or(r.firstIndented, line)
	}
	if r.grouped.Number == 0 && thousands().MatchString(text) {
		r.grouped = line
	}
	return r.Stopped()
}

// addText accepts a line that Fields took for prose, unless it may be a row with a label.
func (r *numberReader) addText(line WholeLine) error {
	text, _ := uncomment(Plain([]byte(line.Text)))
	words, _ := split(nil, strings.NewReplacer("=", " ", ":", " ").Replace(text), 0, 0)
	numbers := len(words) - len(slices.DeleteFunc(slices.Clone(words), Integers.datum))
	isProse := numbers == 0 || IsTitle(text) && len(words) > 2*numbers || numbers == 1 && remark().MatchString(text)
	isCaption := numbers == 1 && len(words) == 2 && Integers.datum(words[0]) // as in "5 differences"
	switch {
	case !isProse && !isCaption:
		return r.Errorf(line.Number, "%s may be a title, or numbers with a label; begin it with # for the one, or leave the label out for the other", Quote(line.Text))
	case r.rows == 0:
		r.heading = line
	case line.Text == r.heading.Text: // as when two files have been joined
	case len(words) == 1:
		return r.NotDatum(Field{Text: line.Text, Line: line.Number}, Integers.Noun)
	case r.footer.Number == 0:
		r.footer = line
	}
	return nil
}

// Numbers reads a file that states a question as one list of whole numbers.
func (f *File) Numbers() ([]Field, error) {
	r, err := f.readNumbers()
	if err != nil {
		return nil, err
	}
	if r.grouped.Number > 0 {
		return nil, f.Errorf(r.grouped.Number, "%s may have a thousands separator; write digits only, and one kind of separator", Quote(r.grouped.Text))
	}
	fields, err := f.AsList(slices.Concat(r.withoutIndex(Cut(r.fields, Newline))...))
	if err != nil {
		return nil, err
	}
	// A table has one column of what is asked for, and others that are not.
	lines := Cut(fields, Newline)
	isTable := len(lines) > 1 && len(lines[0]) > 1 && !slices.ContainsFunc(lines, func(line []Field) bool { return len(line) != len(lines[0]) })
	if isTable && r.heading.Number > 0 && r.namesColumns(len(lines[0])) {
		return nil, f.Errorf(r.heading.Number, "%s names several columns; keep only the one that is meant, or remove this line if all are", Quote(r.heading.Text))
	}
	return fields, nil
}

// namesColumns reports whether the heading has one cell for each of so many columns, and perhaps one for row numbers.
func (r *numberReader) namesColumns(columns int) bool {
	cells := delimiters(strings.Trim(r.heading.Text, ",;|")) + 1
	return cells >= columns && cells > 1 || len(strings.Fields(r.heading.Text)) == columns
}

// withoutIndex drops a first column that counts up, if its heading says that it holds row numbers.
func (r *numberReader) withoutIndex(rows [][]Field) [][]Field {
	isShort := func(row []Field) bool { return len(row) < 2 }
	if len(rows) == 0 || !indexHeading().MatchString(r.heading.Text) || !Indexed(rows) || slices.ContainsFunc(rows, isShort) {
		return rows
	}
	r.NoteIndex()
	for i, row := range rows {
		row[1].Before = row[0].Before
		rows[i] = row[1:]
	}
	return rows
}

// NumberLists reads a file that states a question as several lists of whole numbers, such as
// vectors or cycles. They are cut as Groups cuts them.
func (f *File) NumberLists() ([][]Field, error) {
	r, err := f.readNumbers()
	if err != nil {
		return nil, err
	}
	if isOutOfOrder(r.heading.Text) {
		return nil, f.Errorf(r.heading.Number, "the columns %s are out of order, and would be taken as they stand; sort them, or remove this line", Quote(r.heading.Text))
	}
	groups := Groups(r.fields)
	isBracketed := func(group []Field) bool { return group[0].Before&Opening != 0 }
	if slices.ContainsFunc(groups, isBracketed) && len(Cut(r.fields, Opening|Closing)) > 1 {
		for _, group := range groups {
			if !isBracketed(group) {
				return nil, f.Errorf(group[0].Line, "%s is not in brackets, as other lists are; put them round all, or round none", Quote(Join(group)))
			}
		}
		return groups, nil
	}
	for _, line := range Cut(r.fields, Newline) {
		has := func(gap Gap) bool {
			return slices.ContainsFunc(line[1:], func(field Field) bool { return field.Before == gap })
		}
		if has(Comma) && has(Comma|Space) {
			return nil, f.Errorf(line[0].Line, "%s may be one list, or several, as only some commas have a space; put each list on a line of its own, or in brackets", Quote(Join(line)))
		}
	}
	return r.withoutIndex(groups), nil
}

// isOutOfOrder reports whether a heading names columns that have an order, as dy,dx or v2,v1 do, in another.
func isOutOfOrder(heading string) bool {
	names, _ := split(nil, strings.ToLower(heading), 0, 0)
	var lastLetters string
	for _, name := range names {
		last := len(name.Text) - 1
		if len(name.Text) != len(names[0].Text) || name.Text[:last] != names[0].Text[:last] {
			return false
		}
		lastLetters += name.Text[last:]
	}
	return !slices.IsSorted([]byte(lastLetters)) && lastLetters != "xyzw" && lastLetters != "xyzt"
}
