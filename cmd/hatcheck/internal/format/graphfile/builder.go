package graphfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hatcheck/internal/textfile"
)

const (
	// rowsPerPoll is how many rows are read between two looks at the context.
	rowsPerPoll = 1 << 14
	// smallNumber bounds the names that a slice finds, several times faster than a map.
	smallNumber = 1 << 22
)

func poll(f *textfile.File, row int) error {
	if row%rowsPerPoll != 0 {
		return nil
	}
	return f.Stopped()
}

// A vertex is a name as it first appears.
type vertex struct {
	textfile.Cell
	line int
}

// A builder collects a graph whose vertices are the names that appear.
type builder struct {
	*textfile.File
	vertices []vertex
	// byName and byNumber hold the index of a vertex plus one.
	byName   map[string]int32
	byNumber []int32
	// edges are as listed, with loops and repeats.
	edges [][2]int

	comments, titles []line
}

// newBuilder makes room for an edge and a vertex on each line, since growing takes a third of the time.
func newBuilder(f *textfile.File, lines int) *builder {
	return &builder{File: f, vertices: make([]vertex, 0, min(lines, maxOrder)), edges: make([][2]int, 0, lines)}
}

// plainNumber reads a number that is written in the one usual way, and is not negative.
func plainNumber(name string) (number int, ok bool) {
	digits, rest := cutDigits(name)
	if digits == "" || rest != "" || len(digits) > longestNatural || digits[0] == '0' && digits != "0" {
		return 0, false
	}
	number, _ = strconv.Atoi(digits)
	return number, true
}

// find gives the index of a name, or −1.
func (b *builder) find(name string) int {
	number, ok := plainNumber(name)
	switch {
	case !ok || number >= smallNumber:
		return int(b.byName[textfile.NameKey(name)]) - 1
	case number < len(b.byNumber):
		return int(b.byNumber[number]) - 1
	}
	return -1
}

// vertex gives the index of a name, and adds it if it is new.
func (b *builder) vertex(line int, name textfile.Cell) (int, error) {
	if v := b.find(name.Text); v >= 0 {
		return v, nil
	}
	if err := b.checkName(line, name); err != nil {
		return 0, err
	}
	if len(b.vertices) == maxOrder {
		return 0, tooLarge(b.File)
	}
	b.vertices = append(b.vertices, vertex{name, line})
	if number, ok := plainNumber(name.Text); ok && number < smallNumber {
		b.byNumber = append(b.byNumber, make([]int32, max(0, number+1-len(b.byNumber)))...)
		b.byNumber[number] = int32(len(b.vertices))
	} else {
		if b.byName == nil {
			b.byName = make(map[string]int32, cap(b.vertices)-len(b.vertices))
		}
		b.byName[textfile.NameKey(name.Text)] = int32(len(b.vertices))
	}
	return len(b.vertices) - 1, nil
}

// missingValues are what programs write for an empty cell, and people for more of the same.
var missingValues = []string{"NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "None", "...", "…"}

func (b *builder) checkName(line int, name textfile.Cell) error {
	if _, plain := plainNumber(name.Text); plain {
		return nil
	}
	switch text := name.Text; {
	case text == "":
		return b.Errorf(line, "a vertex has no name; fill in the cell, or %s", isolatedRemedy)
	case text[0] >= '0' && text[0] <= '9' && strings.Contains(text, "E+") && textfile.Whole(text) == text:
		return b.NotDatum(textfile.Field{Text: text, Line: line}, "the name of a vertex")
	case strings.ContainsFunc(text, unicode.IsControl):
		return b.Errorf(line, "the name %s has a control character; remove it", textfile.Quote(text))
	case textfile.IsErrorValue(text), !name.Quoted && slices.Contains(missingValues, text):
		return b.Errorf(line, "%s stands for a missing value; fill it in, or if it is a name put it in quotes", textfile.Quote(text))
	case !name.Quoted && opensBracket(text) && strings.IndexByte(text, closing(text[0])) < 0:
		return b.Errorf(line, "the bracket of %s does not close; complete it, or put the name in quotes", textfile.Quote(text))
	case !name.Quoted && !balanced(text):
		return b.Errorf(line, "the braces of %s do not match, so it may be part of something longer; give one edge on each line, or put the name in quotes", textfile.Quote(text))
	case !name.Quoted && (text[0] == '"' || strings.Count(text, `"`)%2 == 1 && text[len(text)-1] == '"' && strings.Contains(text, " ")):
		return b.Errorf(line, "the quotes in %s do not enclose one name on one line; put them round the whole name", textfile.Quote(text))
	}
	return nil
}

// balanced reports whether a text closes as many braces as it opens. Other brackets need not
// match in a name, such as the interval [0,1).
func balanced(text string) bool { return strings.Count(text, "{") == strings.Count(text, "}") }

func (b *builder) edge(line int, from, to textfile.Cell) error {
	u, err := b.vertex(line, from)
	if err != nil {
		return err
	}
	v, err := b.vertex(line, to)
	if err != nil {
		return err
	}
	if len(b.edges) == maxLines {
		return tooLarge(b.File)
	}
	b.edges = append(b.edges, [2]int{u, v})
	return poll(b.File, len(b.edges))
}
