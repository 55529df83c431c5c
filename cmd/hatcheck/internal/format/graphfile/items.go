package graphfile

import (
	"encoding/json"
	"strings"

	"hatcheck/internal/textfile"
)

// maxDepth is far more brackets than any graph needs.
const maxDepth = 32

// An item is a name, or a list in brackets of any shape, as JSON, Python, GAP and TeX write them.
type item struct {
	line int
	name textfile.Cell
	// opening is the bracket of a list, and 0 for a name.
	opening byte
	items   []item
	// key is what stands before the item and a colon, in a dictionary.
	key *item
}

func (it *item) isList() bool { return it.opening != 0 }

func (it *item) isDictionary() bool { return len(it.items) > 0 && it.items[0].key != nil }

// cell is the item as the name of a vertex, which may be a tuple.
func (it *item) cell() textfile.Cell {
	if !it.isList() {
		return it.name
	}
	parts := make([]string, len(it.items))
	for i := range it.items {
		parts[i] = it.items[i].cell().Text
	}
	return textfile.Cell{Text: string(it.opening) + strings.Join(parts, ", ") + string(closing(it.opening))}
}

func opensBracket(text string) bool { return text != "" && closing(text[0]) != 0 }

// closing is the partner of an opening bracket, and 0 for any other byte.
func closing(opening byte) byte {
	switch opening {
	case '(':
		return ')'
	case '[':
		return ']'
	case '{':
		return '}'
	}
	return 0
}

// An itemScanner reads items across lines.
type itemScanner struct {
	*textfile.File
	rows []line
	// rest is what is left of the current line.
	rest  string
	line  int
	count int
}

// texMarks are what TeX adds to a set of edges.
var texMarks = strings.NewReplacer(`\{`, "{", `\}`, "}", `\left`, "", `\right`, "")

// peek skips spaces and line ends, and gives the next byte, or 0 at the end.
func (s *itemScanner) peek() byte {
	s.rest = strings.TrimLeft(s.rest, " \t")
	for s.rest == "" && len(s.rows) > 0 {
		s.line, s.rest, s.rows = s.rows[0].Number, s.rows[0].Text, s.rows[1:]
		if strings.Contains(s.rest, `\{`) || strings.Contains(s.rest, `\}`) {
			s.rest = strings.Trim(texMarks.Replace(s.rest), "$ ")
		}
	}
	if s.rest == "" {
		return 0
	}
	return s.rest[0]
}

// list reads items up to the byte end. Commas, semicolons or only spaces stand between them.
func (s *itemScanner) list(end byte, depth int) (items []item, err error) {
	for separated := true; ; {
		switch next := s.peek(); {
		case next == end:
			s.rest = s.rest[min(1, len(s.rest)):]
			return items, nil
		case next == 0:
			return nil, s.Errorf(s.line, "the file ends before the bracket %c, and may be cut short", end)
		case (next == ',' || next == ';') && !separated, end == 0 && s.rest == ".":
			s.rest, separated = s.rest[1:], true
			continue
		}
		it, err := s.entry(depth)
		if err != nil {
			return nil, err
		}
		if len(items) > 0 && (it.key == nil) != (items[0].key == nil) {
			return nil, s.Errorf(it.line, "only some entries of this list have a key and a colon; put quotes round a name with a colon")
		}
		items, separated = append(items, it), false
	}
}

// entry reads an item, with its key if it has one.
func (s *itemScanner) entry(depth int) (item, error) {
	first, err := s.item(depth)
	if err != nil || s.peek() != ':' {
		return first, err
	}
	s.rest = s.rest[1:]
	value, err := s.item(depth)
	key := first
	value.key = &key
	return value, err
}

func (s *itemScanner) item(depth int) (it item, err error) {
	next := s.peek()
	it.line = s.line
	s.count++
	switch {
	case s.count > 3*maxLines, depth > maxDepth:
		return it, tooLarge(s.File)
	case closing(next) != 0:
		it.opening, s.rest = next, s.rest[1:]
		it.items, err = s.list(closing(next), depth+1)
	default:
		it.name, err = s.name()
	}
	if err != nil {
		return it, err
	}
	return it, poll(s.File, s.count)
}

func (s *itemScanner) name() (name textfile.Cell, err error) {
	if strings.HasPrefix(s.rest, `"`) { // with the escapes of JSON
		end := 1
		for end < len(s.rest) && s.rest[end] != '"' {
			if s.rest[end] == '\\' {
				end++
			}
			end++
		}
		if end < len(s.rest) && json.Unmarshal([]byte(s.rest[:end+1]), &name.Text) == nil {
			s.rest = s.rest[end+1:]
			return textfile.Cell{Text: textfile.Clean([]byte(name.Text)), Quoted: true}, nil
		}
	}
	if inside, rest, quoted := textfile.CutQuoted(s.rest); quoted {
		s.rest = rest
		return textfile.Cell{Text: strings.TrimSpace(inside), Quoted: true}, nil
	}
	end := strings.IndexAny(s.rest, ",;:()[]{}")
	if end < 0 {
		end = len(s.rest)
	}
	if end == 0 || opensBracket(s.rest[end:]) {
		return name, s.Errorf(s.line, "%s is out of place in a list such as [(1, 2), (2, 3)]; put quotes round a name with a bracket, and # before a line that is not data", textfile.Quote(s.rest))
	}
	name.Text, s.rest = strings.TrimSpace(s.rest[:end]), s.rest[end:]
	return name, nil
}
