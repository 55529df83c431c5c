package textfile

import (
	"bufio"
	"bytes"
	"slices"
	"strconv"
)

// Table reads a whole file as tuples of a known width, without a column of row numbers if it has one.
func (f *File) Table(syntax Syntax, width int, what string) ([][]Field, error) {
	fields, err := f.All(syntax)
	if err != nil {
		return nil, err
	}
	return f.Tuples(f.Unindex(fields, width), width, what)
}

// List reads a whole file as one list, however it is laid out.
func (f *File) List(syntax Syntax) ([]Field, error) {
	fields, err := f.All(syntax)
	if err != nil {
		return nil, err
	}
	return f.AsList(fields)
}

// AsList takes all the fields of a file for one list. Since any count of entries would do, it
// refuses a column in which 1,234 may be one number or two, or (3) may be −3.
func (f *File) AsList(fields []Field) ([]Field, error) {
	fields = f.Unindex(fields, 1)
	lines := Cut(fields, Newline)
	thousands := func(line []Field) bool {
		return len(line) == 2 && len(line[0].Text) <= 3 && len(line[1].Text) == 3 && Integers.Datum(line[0].Text+line[1].Text)
	}
	other := func(line []Field) bool { return len(line) > 1 && !thousands(line) }
	if i := slices.IndexFunc(lines, thousands); i >= 0 && len(lines) > 1 && !slices.ContainsFunc(lines, other) {
		return nil, f.Errorf(lines[i][0].Line, "%s may be one number with a thousands separator, or two; write one number on each line, digits only", Quote(Join(lines[i])))
	}
	var bracketed []Field
	for i, field := range fields {
		after := f.prose.gap
		if i+1 < len(fields) {
			after = fields[i+1].Before
		}
		if field.Before&Opening != 0 && after&Closing != 0 {
			bracketed = append(bracketed, field)
		}
	}
	if len(lines) == len(fields) && len(bracketed) > 0 && len(bracketed) < len(fields) {
		return nil, f.Errorf(bracketed[0].Line, "the brackets round %s may mean a negative number; write a minus sign, or leave them out", Quote(bracketed[0].Text))
	}
	return fields, nil
}

// Unindex drops the row numbers, with a note, if there are three or more lines and each
// is its number and then width fields.
func (f *File) Unindex(fields []Field, width int) []Field {
	lines := Cut(fields, Newline)
	if len(lines) < 3 || !Indexed(lines) || slices.ContainsFunc(lines, func(line []Field) bool { return len(line) != width+1 }) {
		return fields
	}
	f.NoteIndex()
	var kept []Field
	for _, line := range lines {
		line[1].Before = line[0].Before
		kept = append(kept, line[1:]...)
	}
	return kept
}

// Indexed reports whether the first fields of the lines count up from 0 or from 1.
func Indexed(lines [][]Field) bool {
	first := 1
	for i, line := range lines {
		if i == 0 && line[0].Text == "0" {
			first = 0
		}
		if line[0].Text != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// NoteIndex notes that a column of row numbers is being dropped.
func (f *File) NoteIndex() {
	f.Notef("The first column of %s counts up, and was taken for row numbers.", f.Name)
}

// Sample gives the data in Head line by line, passing over lines that Fields would refuse.
func (f *File) Sample(syntax Syntax) (lines [][]Field) {
	head := f.Head()
	if len(head) == f.text.Size() { // its last line, or the last field of its only line, is cut short
		end := bytes.LastIndexAny(head, "\r\n")
		if end < len(head)/2 {
			end = bytes.LastIndexAny(head, " \t,;")
		}
		head = head[:end+1]
	}
	sample := &File{ctx: f.ctx, text: bufio.NewReader(bytes.NewReader(head))}
	for line := range sample.Lines() {
		if fields, err := sample.Fields(line, syntax); err == nil && len(fields) > 0 {
			lines = append(lines, slices.Clone(fields))
		}
	}
	return lines
}

// Empty is the error for a file that holds none of what it should, such as "words".
func (f *File) Empty(what string) error {
	if titles := f.prose.titles; len(titles) > 0 {
		return f.Errorf(titles[0].Line, "found no %s, only text such as %s", what, titles[0].Text)
	}
	return f.Faultf("found no %s", what)
}
