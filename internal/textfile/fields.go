package textfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// A Gap is the set of separators between two fields.
type Gap uint8

// The separators. Quotes count as Space, and | and & as Comma.
const (
	Space Gap = 1 << iota
	Comma
	Semicolon
	Opening
	Closing
	Newline
)

// A Field is one datum, without its quotes and brackets.
type Field struct {
	Text string
	Line int
	// Before holds the separators since the previous datum.
	Before Gap
}

var gaps = [256]Gap{
	' ': Space, '\t': Space, '\f': Space, '\v': Space, 0x1a: Space, '"': Space, '\'': Space, '`': Space, '$': Space, '\\': Space,
	',': Comma, '|': Comma, '&': Comma, ';': Semicolon,
	'(': Opening, '[': Opening, '{': Opening, '<': Opening, ')': Closing, ']': Closing, '}': Closing, '>': Closing,
}

// typographic maps what word processors, PDFs and web pages put in place of ASCII.
func typographic(r rune) rune {
	switch {
	case r == '\ufeff', r == '\u00ad', r == '\u2060', r >= '\u200b' && r <= '\u200f':
		return -1
	case r == '−', r >= '\u2010' && r <= '\u2014':
		return '-'
	case r == '\u00a0', r == '\u202f', r == '\u3000', r >= '\u2000' && r <= '\u200a', r >= '‘' && r <= '‟', r == '«', r == '»', r == '•', r == '→':
		return ' '
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '⟨':
		return '('
	case r == '⟩':
		return ')'
	}
	return r
}

// Plain is text with typographic spaces, quotes, dashes and full-width characters
// replaced by ASCII, and invisible ones dropped.
func Plain(text []byte) string {
	plain, ascii := toUTF8(text)
	if ascii {
		return plain
	}
	return strings.Map(typographic, plain)
}

// toUTF8 takes text that is not valid UTF-8 for Windows-1252.
func toUTF8(text []byte) (valid string, ascii bool) {
	switch {
	case !slices.ContainsFunc(text, func(c byte) bool { return c >= utf8.RuneSelf }):
		return string(text), true
	case utf8.Valid(text):
		return string(text), false
	}
	runes := make([]rune, len(text))
	for i, c := range text {
		runes[i] = charmap.Windows1252.DecodeByte(c)
	}
	return string(runes), false
}

// uncomment cuts a line at #, % or //, and reports whether it did. A spreadsheet's
// error value such as #N/A stands for lost data, and is no comment.
func uncomment(text string) (string, bool) {
	for i := range len(text) {
		switch rest := text[i:]; rest[0] {
		case '#':
			if !IsErrorValue(rest) {
				return text[:i], true
			}
		case '%':
			return text[:i], true
		case '/':
			if strings.HasPrefix(rest, "//") {
				return text[:i], true
			}
		}
	}
	return text, false
}

var errorValues = []string{"#N/A", "#REF!", "#VALUE!", "#NUM!", "#NAME?", "#DIV/0!"}

// IsErrorValue reports whether text begins with one of a spreadsheet's errorValues.
func IsErrorValue(text string) bool {
	return slices.ContainsFunc(errorValues, func(value string) bool { return strings.HasPrefix(text, value) })
}

// split appends the fields of text, and returns the separators after the last. It drops
// TeX commands, arrows, a leading bullet, the rules of a table and a sentence's full stop.
func split(fields []Field, text string, line int, gap Gap) ([]Field, Gap) {
	for i := 0; i < len(text); {
		if g := gaps[text[i]]; g != 0 {
			if text[i] == '>' && i > 0 && text[i-1] == '-' { // an arrow closes no bracket
				g = Space
			}
			gap |= g
			i++
			continue
		}
		start := i
		for i < len(text) && gaps[text[i]] == 0 {
			i++
		}
		word := text[start:i]
		if last := word[len(word)-1]; last < '0' || last > '9' {
			if isDecoration(word, text[:start], text[i:]) {
				continue
			}
			if last == '.' && !strings.HasSuffix(word, "..") {
				word = word[:len(word)-1]
			}
		}
		fields, gap = append(fields, Field{word, line, gap}), 0
	}
	return fields, gap
}

func isDecoration(word, before, after string) bool {
	switch {
	case word == ".", word == "-" && strings.HasPrefix(after, ">"):
		return true
	case word == "-" || word == "*":
		return strings.TrimSpace(before) == ""
	case strings.HasSuffix(before, `\`):
		return strings.TrimFunc(word, isLetter) == "" && !strings.HasSuffix(word, "dots")
	}
	return strings.Trim(word, "-=_+:*") == ""
}

func isLetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= 0xc0 }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }
