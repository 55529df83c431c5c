package textfile

import (
	"fmt"
	"slices"
	"strings"
)

// A Syntax says what the data of a file look like.
type Syntax struct {
	// Noun completes "... is not", such as "a whole number".
	Noun string
	// Datum reports whether a field is data.
	Datum func(string) bool
	// Sure, if set, marks the data that no title would hold, such as a word of the right length.
	Sure func(string) bool
}

// proseState is what Fields remembers from line to line.
type proseState struct {
	fields  []Field
	gap     Gap
	ignore  bool // the rest of this line is a comment or a title
	started bool // data have been seen
	// label is the number that the next line of a numbered list would have, or 0.
	label int
	// columns counts the cells of the header, and list is the key of a JSON object's list.
	columns int
	list    string
	// commentWord, if set, begins a comment as the first word of a line.
	commentWord string

	titles      []Field
	extraTitles int
}

// AllowComments makes Fields pass over the lines that begin with a word, such as the c of DIMACS.
func (f *File) AllowComments(word string) { f.prose.commentWord = word }

// Fields splits a line into its data, which are valid until the next call. It returns
// none for a blank line or a comment, nor for a title or a header, which it notes.
// A line that is neither data nor clearly prose is an error.
func (f *File) Fields(line Line, syntax Syntax) ([]Field, error) {
	p := &f.prose
	if !line.Continued {
		p.ignore, p.gap = false, p.gap|Newline
	} else if p.ignore {
		return nil, nil
	}
	text, commented := uncomment(Plain(line.Text))
	if first, _, _ := strings.Cut(text, " "); first == p.commentWord && first != "" && !line.Continued {
		text, commented = "", true
	}
	p.ignore = commented
	if !line.Continued {
		text = f.unnumber(text)
	}
	if strings.Contains(text, `":`) || strings.Contains(text, `" :`) {
		var err error
		if text, err = f.unkey(line.Number, text, syntax); err != nil {
			return nil, err
		}
	}
	fields, gap := split(p.fields[:0], text, line.Number, p.gap)
	p.fields = fields
	if syntax.firstOther(fields) >= 0 {
		var err error
		if fields, gap, err = f.mixed(line, text, syntax); err != nil {
			return nil, err
		}
	}
	p.gap = gap
	p.started = p.started || len(fields) > 0
	return fields, nil
}

// mixed reads a line that holds more than data: a label and a list, a row with
// a remark, or a title.
func (f *File) mixed(line Line, text string, syntax Syntax) ([]Field, Gap, error) {
	p, suspects := &f.prose, f.prose.fields
	if colon := strings.LastIndexAny(text, ":="); colon >= 0 && !line.Continued {
		label, _ := split(nil, text[:colon], line.Number, 0)
		list, gap := split(nil, text[colon+1:], line.Number, 0)
		if len(list) > 0 && (len(label) == 0 || syntax.isProse(label)) && syntax.isList(list) {
			suspects = list
			if syntax.firstOther(list) < 0 {
				p.skip(line.Number, text[:colon+1])
				list[0].Before |= p.gap
				return list, gap, nil
			}
		}
	}
	if data := p.beforeRemark(text, syntax); data > 0 {
		p.skip(line.Number, Join(p.fields[data:]))
		return p.fields[:data], 0, nil
	}
	if !line.Continued && syntax.isProse(p.fields) && !p.mayBeSlip(text, syntax) {
		p.skip(line.Number, text)
		if !p.started && !slices.ContainsFunc(p.fields, syntax.datum) {
			p.columns = delimiters(text) + 1
		}
		p.ignore = true
		if opensList := strings.ContainsAny(text[max(0, len(strings.TrimSpace(text))-1):], "([{"); opensList {
			p.gap |= Opening
		}
		return nil, p.gap, nil
	}
	return nil, 0, f.NotDatum(suspects[syntax.firstOther(suspects)], syntax.Noun)
}

// mayBeSlip marks prose that stands where data are due, and is likelier a slip than a
// heading: a stray letter or two, or a cell such as "about 3".
func (p *proseState) mayBeSlip(text string, syntax Syntax) bool {
	data := slices.ContainsFunc(p.fields, syntax.datum)
	switch first := strings.ToLower(p.fields[0].Text); {
	case slices.ContainsFunc(p.titles, func(title Field) bool { return title.Text == Quote(text) }):
		return false
	case p.started && !slices.ContainsFunc(p.fields, func(field Field) bool { return letters(field.Text) >= 3 }):
		return true
	case !data || syntax.Sure != nil || strings.ContainsAny(text, ":=") || slices.Contains([]string{"total", "sum", "count", "size"}, first):
		return false
	}
	words := len(slices.DeleteFunc(slices.Clone(p.fields), syntax.datum))
	return words == 1 && (p.started || p.columns == delimiters(text)+1)
}

// NotDatum is the error for a field that is not what noun says.
func (f *File) NotDatum(field Field, noun string) error {
	hint := "; if the line is not data, begin it with #"
	if i := strings.IndexAny(field.Text, lookalikes); i >= 0 && strings.Trim(field.Text, lookalikes+"-0123456789") == "" {
		hint = fmt.Sprintf(": it has the letter %c where a digit belongs", field.Text[i])
	} else if strings.Contains(strings.ToUpper(field.Text), "E+") {
		hint = ": a spreadsheet seems to have rounded it; format the column as text, and enter it again"
	}
	return f.Errorf(field.Line, "%s is not %s%s", Quote(field.Text), noun, hint)
}

// lookalikes are the letters that typists and scanners put for 0 and 1.
const lookalikes = "OolI"

// firstOther is the index of the first field that is not data, or −1.
func (s Syntax) firstOther(fields []Field) int {
	return slices.IndexFunc(fields, func(field Field) bool { return !s.Datum(field.Text) })
}

func (s Syntax) datum(field Field) bool { return s.Datum(field.Text) }

func (s Syntax) sure(field Field) bool { return s.Sure != nil && s.Sure(field.Text) }

// isList tells what follows "C =" from what follows "n =".
func (s Syntax) isList(fields []Field) bool {
	return fields[0].Before&Opening != 0 || len(fields) > 1 || s.sure(fields[0])
}

// isProse accepts words with a few numbers among them, and a row of column names.
func (s Syntax) isProse(fields []Field) bool {
	const longestRun = 2 // of numbers in a title, as in "Table 2: 3 differences"
	words, data, run := 0, 0, 0
	for _, field := range fields {
		if !s.Datum(field.Text) {
			run = 0
			if isWord(field.Text) {
				words++
			}
			continue
		}
		data++
		run++
		if run > longestRun || s.sure(field) {
			return false
		}
	}
	if words > 0 && s.Datum(fields[0].Text) {
		return data <= words && slices.ContainsFunc(fields, func(field Field) bool { return letters(field.Text) >= 3 })
	}
	return words > 0
}

// isWord tells a word or a column's name from a mistyped number or a missing value.
func isWord(text string) bool {
	switch strings.ToLower(text) {
	case "na", "n/a", "nan", "null", "none", "nil", "inf", "infinity", "true", "false", "ldots", "dots", "cdots", "vdots":
		return false
	}
	if text[0] == '#' || strings.Trim(text, lookalikes+"-0123456789") == "" {
		return false
	}
	return letters(text) >= 3 || isLetter(rune(text[0])) && len(text)-letters(text) <= 3
}

func letters(text string) (count int) {
	for _, r := range text {
		if isLetter(r) {
			count++
		}
	}
	return count
}

func (p *proseState) skip(line int, text string) {
	if len(p.titles) == mostNotes {
		p.extraTitles++
	} else {
		p.titles = append(p.titles, Field{Line: line, Text: Quote(text)})
	}
}

func (p *proseState) skipped() int { return len(p.titles) + p.extraTitles }

// Skip notes that a reader has passed over some text on a line.
func (f *File) Skip(line int, text string) { f.prose.skip(line, text) }

func (p *proseState) skippedNotes(name string) (notes []string) {
	for _, title := range p.titles {
		notes = append(notes, fmt.Sprintf("Skipped %s on line %d of %s as not data.", title.Text, title.Line, name))
	}
	if p.extraTitles > 0 {
		notes = append(notes, fmt.Sprintf("Skipped text on %d more lines of %s.", p.extraTitles, name))
	}
	return notes
}
