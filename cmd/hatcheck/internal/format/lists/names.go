package lists

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hatcheck/internal/solution"
	"hatcheck/internal/textfile"
)

// formulaMarks make a spreadsheet run the cell that they begin. An apostrophe before one keeps
// it text, so a name that begins with an apostrophe needs another.
const formulaMarks = "=+-@'"

// spreadsheetDelimiters gives the separator of each kind of file that a spreadsheet opens.
var spreadsheetDelimiters = map[string]string{".csv": ",", ".tsv": "\t"}

// WriteName writes a line of a user's name and then some numbers. The name is as the user wrote
// it, with whatever quotes it needs to be read back and to stay text in a spreadsheet.
func (out Sink) WriteName(name string, numbers ...int) {
	if strings.ContainsFunc(name, unicode.IsControl) { // only a stranger's certificate has such a name
		name = strings.Trim(strconv.Quote(name), `"`)
	}
	delimiter, isSheet := spreadsheetDelimiters[out.Extension]
	var needsQuotes bool
	if isSheet {
		isNegativeNumber := MadeOf(strings.TrimPrefix(name, "-"), DecimalDigits)
		if name != "" && strings.Contains(formulaMarks, name[:1]) && !isNegativeNumber {
			name = "'" + name
		}
		needsQuotes = strings.ContainsAny(name, `,;" `)
	} else {
		delimiter = " "
		needsQuotes = len(numbers) > 0 && strings.ContainsAny(name, `,;" `) || solution.Recognise([]byte(name))
	}
	if needsQuotes {
		name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	for _, number := range numbers {
		name += delimiter + strconv.Itoa(number)
	}
	_, _ = out.WriteString(name + "\n") // the writer keeps its error for Flush
}

// A dictionary finds users' names in the lines of a list.
type dictionary struct {
	index map[string]int
	// awkward says that some name would not survive textfile.Fields.
	awkward bool
}

func newDictionary(count int, name func(int) string) dictionary {
	d := dictionary{index: make(map[string]int, count)}
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' || r > unicode.MaxLatin1
	}
	for i := range count {
		text := name(i)
		d.index[textfile.NameKey(text)] = i
		d.awkward = d.awkward || strings.ContainsFunc(strings.TrimPrefix(text, "-"), isOdd) || strings.Trim(text, "_-") == ""
	}
	return d
}

func (d dictionary) find(name string) (int, bool) {
	i, known := d.index[textfile.NameKey(name)]
	return i, known
}

func (d dictionary) isDatum(text string) bool {
	_, known := d.find(text)
	return known || textfile.Integers.Datum(text)
}

// fields reads all the names and numbers of a file. A line that is made of them is taken as it
// stands, whatever marks they hold. Any other is left to textfile.Fields.
func (d dictionary) fields(in Source, noun string) ([]textfile.Field, error) {
	syntax := textfile.Syntax{Noun: noun, Datum: d.isDatum}
	if !d.awkward {
		return in.All(syntax)
	}
	_, isSheet := spreadsheetDelimiters[textfile.Extension(in.Name)]
	var fields []textfile.Field
	for line := range in.WholeLines() {
		texts := d.split(line.Text, isSheet)
		for i, text := range texts {
			gap := textfile.Comma
			if i == 0 {
				gap = textfile.Newline
			}
			fields = append(fields, textfile.Field{Text: text, Line: line.Number, Before: gap})
		}
		if texts == nil {
			more, err := in.Fields(textfile.Line{Number: line.Number, Text: []byte(line.Text)}, syntax)
			if err != nil {
				return nil, err
			}
			fields = append(fields, more...)
		}
		if len(fields) > textfile.MaxFields {
			return nil, in.Limitf(line.Number, "the file has more entries than the limit of %d", textfile.MaxFields)
		}
	}
	return fields, in.Err()
}

// split finds a way to cut a line into names and numbers, or gives nil.
func (d dictionary) split(line string, isSheet bool) []string {
	isEscaped := isSheet && strings.ContainsAny(line[:1], `"'`)
	if _, known := d.find(line); known && !isEscaped {
		return []string{line}
	}
	rows := []string{line}
	if len(line) > 2 && strings.ContainsAny(line[:1], "([{") && strings.ContainsAny(line[len(line)-1:], ")]}") {
		rows = append(rows, line[1:len(line)-1])
	}
	for _, row := range rows {
		for _, delimiter := range []string{",", ";", "\t", textfile.Spaces} {
			texts := d.spellings(row, delimiter, isSheet)
			if len(texts) > 0 && !slices.ContainsFunc(texts, func(text string) bool { return !d.isDatum(text) }) {
				return texts
			}
		}
	}
	return nil
}

// spellings cuts a row into cells, and takes off the apostrophes that kept them text in a spreadsheet.
func (d dictionary) spellings(row, delimiter string, isSheet bool) (texts []string) {
	if isSheet && row[0] == '\'' { // which is then no quotation mark
		first, rest, _ := strings.Cut(row, delimiter)
		row = `"` + first + `"` + delimiter + rest
	}
	for _, cell := range textfile.Cells(nil, row, delimiter) {
		bare, guarded := strings.CutPrefix(cell.Text, "'")
		if guarded && d.isDatum(bare) && (isSheet || !d.isDatum(cell.Text)) {
			cell.Text = bare
		}
		if cell.Text != "" {
			texts = append(texts, cell.Text)
		}
	}
	return texts
}
