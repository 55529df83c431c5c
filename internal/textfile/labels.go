package textfile

import (
	"slices"
	"strconv"
	"strings"

	"hatcheck/internal/lazy"
)

// unnumber takes "1.", "2)" or "3:" off the lines of a list that counts up from 1.
func (f *File) unnumber(text string) string {
	trimmed := strings.TrimLeft(text, " \t")
	rest := strings.TrimLeftFunc(trimmed, isDigit)
	hasMark := len(rest) >= 3 && strings.Contains(".):", rest[:1]) && gaps[rest[1]] == Space
	if !hasMark || strings.TrimSpace(rest[1:]) == "" {
		return text
	}
	isFloatingPoint := strings.Contains(rest[1:], ". ") || rest[0] == '.' && f.prose.label == 0 && strings.HasSuffix(rest, ".")
	if isFloatingPoint { // as in the row "1. 0. 1."
		return text
	}
	p := &f.prose
	number, err := strconv.Atoi(trimmed[:len(trimmed)-len(rest)])
	if err != nil || number != p.label+1 || p.started && p.label == 0 {
		return text
	}
	p.label++
	if p.label == 1 {
		f.Notef("The numbers 1%c 2%[1]c ... that begin the lines of %s were taken for labels.", rest[0], f.Name)
	}
	return rest[1:]
}

// member matches a key of a JSON object, with its value if that is not a list or an object.
var member = lazy.Regexp(`"((?:[^"\\]|\\.)*)"\s*:\s*("(?:[^"\\]|\\.)*"|[^\s,{}\[\]"]+|\[)?`)

// unkey leaves of a JSON object only its one list. Values such as "n": 5 are noted.
func (f *File) unkey(line int, text string, syntax Syntax) (string, error) {
	var err error
	text = member().ReplaceAllStringFunc(text, func(match string) string {
		parts := member().FindStringSubmatch(match)
		switch key, value := parts[1], parts[2]; {
		case value == "[":
			if f.prose.list != "" && f.prose.list != key {
				err = f.Errorf(line, "the object has the lists %s and %s; keep only the one that is meant", Quote(f.prose.list), Quote(key))
			}
			f.prose.list = key
			return value
		case value == "", syntax.sure(Field{Text: strings.Trim(value, `"`)}):
			return value
		}
		f.Skip(line, strings.ReplaceAll(match, `"`, ""))
		return ""
	})
	return text, err
}

// delimiters counts what may part the cells of a table.
func delimiters(text string) (count int) {
	for _, delimiter := range []string{",", ";", "\t", "|"} {
		count += strings.Count(text, delimiter)
	}
	return count
}

// beforeRemark counts the data of a table's row that ends in a column of remarks, or is 0.
func (p *proseState) beforeRemark(text string, syntax Syntax) int {
	data := syntax.firstOther(p.fields)
	if p.columns < 2 || delimiters(text)+1 != p.columns || data >= p.columns || !isWord(p.fields[data].Text) ||
		letters(p.fields[data].Text) < 2 || slices.ContainsFunc(p.fields[data:], syntax.datum) {
		return 0
	}
	return data
}
