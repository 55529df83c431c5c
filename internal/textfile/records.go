package textfile

import (
	"slices"
	"strconv"
	"strings"
)

// MaxFields bounds the data of a file that is held whole.
const MaxFields = 1 << 24

// Integers is the syntax of a file of whole numbers.
var Integers = Syntax{Noun: "a whole number", Datum: func(text string) bool { return isInteger(Whole(text)) }}

func isInteger(text string) bool {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		text = text[1:]
	}
	return text != "" && strings.TrimLeftFunc(text, isDigit) == ""
}

// Whole gives the digits of a whole number that was saved as 3.0 or 1.70E+01, and any other
// text as it is. It leaves alone 3.000, which in much of the world is three thousand, and
// 1.2E+05, which has lost digits if it was rounded.
func Whole(text string) string {
	if !strings.ContainsAny(text, ".+") {
		return text
	}
	mantissa, exponent, scientific := strings.Cut(strings.ToLower(text), "e+")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	if shift, err := strconv.Atoi(exponent); scientific && err == nil && shift >= 0 && shift <= len(fraction) {
		whole, fraction = whole+fraction[:shift], fraction[shift:]
	} else if scientific || len(fraction) == 3 {
		return text
	}
	if strings.Trim(fraction, "0") != "" || !isInteger(whole) {
		return text
	}
	return whole
}

// Int reads a field as a whole number.
func (f *File) Int(field Field) (int, error) {
	text := Whole(field.Text)
	if !isInteger(text) {
		return 0, f.NotDatum(field, Integers.Noun)
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0, f.Limitf(field.Line, "%s is past every limit", Quote(text))
	}
	return n, nil
}

// Ints reads fields as whole numbers.
func (f *File) Ints(fields []Field) ([]int, error) {
	numbers := make([]int, len(fields))
	for i, field := range fields {
		var err error
		if numbers[i], err = f.Int(field); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// All reads all the data of the file, in order.
func (f *File) All(syntax Syntax) ([]Field, error) {
	// One slice that kept growing would take twice the memory before the limit stopped it.
	const block = 1 << 16
	var full [][]Field
	var last []Field
	count := 0
	for line := range f.Lines() {
		fields, err := f.Fields(line, syntax)
		if err != nil {
			return nil, err
		}
		count += len(fields)
		if count > MaxFields {
			return nil, f.Limitf(line.Number, "the file has more entries than the limit of %d", MaxFields)
		}
		if len(last) > 0 && len(last)+len(fields) > max(cap(last), block) {
			full, last = append(full, last), make([]Field, 0, block)
		}
		last = append(last, fields...)
	}
	return slices.Concat(append(full, last)...), f.Err()
}

// Cut starts a new group at each field that has one of these separators before it.
// Cut(fields, Newline) gives the lines.
func Cut(fields []Field, at Gap) (groups [][]Field) {
	start := 0
	for i := range fields {
		if i+1 == len(fields) || fields[i+1].Before&at != 0 {
			groups, start = append(groups, fields[start:i+1:i+1]), i+1
		}
	}
	return groups
}

// Groups cuts fields into lists of unknown length, such as vectors or cycles: at the
// innermost brackets if there are several, or else at line ends, and within a line
// at the spaces or semicolons between lists such as 1,0 0,1.
func Groups(fields []Field) (groups [][]Field) {
	if bracketed := Cut(fields, Opening|Closing); len(bracketed) > 1 {
		return bracketed
	}
	for _, line := range Cut(fields, Newline) {
		has := func(gap Gap) bool {
			return slices.ContainsFunc(line[1:], func(field Field) bool { return field.Before&(Comma|Semicolon|Space) == gap })
		}
		switch {
		case (has(Semicolon) || has(Semicolon|Space)) && (has(Comma) || has(Comma|Space) || has(Space)):
			groups = append(groups, Cut(line, Semicolon)...)
		case has(Comma):
			groups = append(groups, Cut(line, Space)...)
		default:
			groups = append(groups, line)
		}
	}
	return groups
}

// Tuples cuts fields into tuples of a known width. A line may hold several, and a tuple may
// run over several lines if brackets enclose it; what names one, such as "a pair x y".
func (f *File) Tuples(fields []Field, width int, what string) ([][]Field, error) {
	wrong := func(group []Field) bool { return len(group)%width != 0 }
	lines := Cut(fields, Newline)
	if i := slices.IndexFunc(lines, wrong); i >= 0 {
		brackets := Cut(fields, Opening|Closing)
		even := !slices.ContainsFunc(brackets, func(group []Field) bool { return len(group) != len(brackets[0]) })
		if fields[0].Before&Opening == 0 || !even || wrong(fields) || wrong(brackets[0]) && width%len(brackets[0]) != 0 {
			return nil, f.Errorf(lines[i][0].Line, "%s has %d entries, but %s has %d", Quote(Join(lines[i])), len(lines[i]), what, width)
		}
	}
	return slices.Collect(slices.Chunk(fields, width)), nil
}

// Join writes fields with spaces between them, for a message.
func Join(fields []Field) string {
	words := make([]string, min(len(fields), 64))
	for i := range words {
		words[i] = fields[i].Text
	}
	return strings.Join(words, " ")
}
