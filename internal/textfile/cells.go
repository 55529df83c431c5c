package textfile

import (
	"strings"
	"unicode/utf8"
)

// Spaces is the delimiter that stands for any run of spaces and tabs.
const Spaces = " "

// A Cell is one entry of a row, without the space and the quotes round it.
type Cell struct {
	Text   string
	Quoted bool
}

// closingQuotes gives the mark that ends each kind of quotation.
var closingQuotes = map[rune]string{'"': `"`, '\'': `'`, '“': "”", '„': "“", '‘': "’", '«': "»"}

// Cells appends the entries of a row. A delimiter does not count inside the quotes round a cell,
// nor inside brackets that close, so "Smith, Anna" and (0, 1) are one cell each. Nothing else
// is interpreted. A delimiter at the end of the row begins no cell.
func Cells(cells []Cell, row, delimiter string) []Cell {
	for {
		row = trimPadding(row, delimiter)
		if row == "" {
			return cells
		}
		cell, rest, quoted := cutQuoted(row, delimiter)
		if !quoted {
			end := delimiterIndex(row, delimiter)
			cell, rest = Cell{Text: strings.TrimSpace(row[:end])}, row[end:]
		}
		cells = append(cells, cell)
		row = strings.TrimPrefix(rest, delimiter)
	}
}

func trimPadding(row, delimiter string) string {
	for row != "" && (row[0] == ' ' || row[0] == '\t' && delimiter != "\t") {
		row = row[1:]
	}
	return row
}

func beginsWithDelimiter(text, delimiter string) bool {
	return strings.HasPrefix(text, delimiter) || delimiter == Spaces && text[0] == '\t'
}

// cutQuoted reads a cell that is quoted from end to end. Inside, a doubled mark stands for one.
func cutQuoted(row, delimiter string) (cell Cell, rest string, quoted bool) {
	if row[0] != '"' && row[0] != '\'' && row[0] < utf8.RuneSelf {
		return cell, row, false
	}
	text, rest, quoted := CutQuoted(row)
	if rest != "" && !beginsWithDelimiter(rest, delimiter) {
		rest = trimPadding(rest, delimiter)
	}
	ends := rest == "" || beginsWithDelimiter(rest, delimiter)
	return Cell{strings.TrimSpace(text), true}, rest, quoted && ends
}

// CutQuoted takes a quotation off the start of text, if one stands there.
func CutQuoted(text string) (inside, rest string, quoted bool) {
	opening, size := utf8.DecodeRuneInString(text)
	closing, opens := closingQuotes[opening]
	if !opens {
		return "", text, false
	}
	for rest = text[size:]; ; rest = rest[len(closing):] {
		_, rest, quoted = strings.Cut(rest, closing)
		if !quoted {
			return "", text, false
		}
		if !strings.HasPrefix(rest, closing) {
			inside = text[size : len(text)-len(rest)-len(closing)]
			return strings.ReplaceAll(inside, closing+closing, closing), rest, true
		}
	}
}

// longestBracket bounds the search for a closing bracket, so that a row of opening ones takes linear time.
const longestBracket = 1 << 10

// delimiterIndex finds the first delimiter outside brackets, or else the end of the row.
func delimiterIndex(row, delimiter string) int {
	for i := 0; i < len(row); i++ {
		if (row[i] == delimiter[0] || row[i] == '\t') && beginsWithDelimiter(row[i:], delimiter) {
			return i
		}
		if row[i] == '(' || row[i] == '[' || row[i] == '{' {
			i += bracketEnd(row[i:min(len(row), i+longestBracket)])
		}
	}
	return len(row)
}

// bracketEnd is the index of the bracket that closes the one at the start of text, or 0.
func bracketEnd(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return 0
}

// typesetMarks are what a word processor puts in place of an apostrophe or a hyphen.
var typesetMarks = strings.NewReplacer("’", "'", "‘", "'", "‐", "-", "‑", "-", "–", "-", "−", "-")

// NameKey is the same for two spellings of one name: O’Neil is O'Neil, and the tuple (0, 1) is (0,1).
func NameKey(name string) string {
	const lead = 0xe2 // the first byte of each of the typesetMarks
	if strings.IndexByte(name, lead) >= 0 {
		name = typesetMarks.Replace(name)
	}
	if name == "" || !strings.Contains("([{", name[:1]) {
		return name
	}
	key := make([]byte, 0, len(name))
	for word := range strings.FieldsSeq(name) {
		if len(key) > 0 && !strings.ContainsRune("([{,", rune(key[len(key)-1])) && !strings.Contains(")]},", word[:1]) {
			key = append(key, ' ')
		}
		key = append(key, word...)
	}
	return string(key)
}
