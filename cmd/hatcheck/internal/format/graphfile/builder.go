package graphfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"hatcheck/claim"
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
			b.byName = map[string]int32{}
		}
		b.byName[textfile.NameKey(name.Text)] = int32(len(b.vertices))
	}
	return len(b.vertices) - 1, nil
}

// missingValues are what programs write for an empty cell, and people for more of the same.
var missingValues = []string{"NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "None", "...", "…"}

func (b *builder) checkName(line int, name textfile.Cell) error {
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
	case !name.Quoted && (text[0] == '"' || strings.Count(text, `"`)%2 == 1 && text[len(text)-1] == '"' && strings.Contains(text, " ")):
		return b.Errorf(line, "the quotes in %s do not enclose one name on one line; put them round the whole name", textfile.Quote(text))
	}
	return nil
}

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

func (b *builder) finish() (claim.Graph, error) {
	if len(b.vertices) == 0 {
		return claim.Graph{}, b.Empty("edges")
	}
	graph, numbered := b.numbered()
	if !numbered {
		if err := b.refuseStrayName(); err != nil {
			return claim.Graph{}, err
		}
		graph = b.named()
	}
	b.noteTwins(graph.Names)
	listed := len(b.edges)
	edges, err := simplify(b.File, graph.Order, b.edges)
	if err != nil {
		return claim.Graph{}, err
	}
	graph.Edges = edges
	return graph, b.checkRemarks(graph.Order, listed >= 2*len(edges))
}

// named keeps the vertices in the order in which they appear.
func (b *builder) named() claim.Graph {
	graph := claim.Graph{Order: len(b.vertices), Names: make([]string, len(b.vertices))}
	for v := range graph.Names {
		graph.Names[v] = b.vertices[v].Text
	}
	if len(b.edges) > 0 {
		first := b.edges[0]
		b.Notef("%s was read as a graph on %d named vertices, whose first edge joins %s and %s.",
			b.Name, graph.Order, textfile.Quote(graph.Names[first[0]]), textfile.Quote(graph.Names[first[1]]))
	}
	return graph
}

// numbered sorts the vertices, if all are whole numbers, and renumbers the edges to match. There
// 2.0 is 2, since a table may be saved with one column in floating point. But 02 is not.
func (b *builder) numbered() (graph claim.Graph, ok bool) {
	type entry struct {
		number, index int
		name          string
	}
	entries := make([]entry, len(b.vertices))
	respelled := -1
	for i, v := range b.vertices {
		name := textfile.Whole(strings.Replace(v.Text, "−", "-", 1))
		number, err := strconv.Atoi(name)
		if err != nil {
			return graph, false
		}
		if name != v.Text && respelled < 0 {
			respelled = i
		}
		entries[i] = entry{number, i, name}
	}
	if respelled >= 0 {
		b.Notef("Vertices such as %s in %s were read as whole numbers.", textfile.Quote(b.vertices[respelled].Text), b.Name)
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.number != b.number {
			return cmp.Compare(a.number, b.number)
		}
		return strings.Compare(a.name, b.name)
	})
	place, allPlain := make([]int, len(entries)), true
	graph.Names = make([]string, 0, len(entries))
	for i, e := range entries {
		if i == 0 || e.name != entries[i-1].name {
			graph.Names = append(graph.Names, e.name)
		}
		place[e.index] = len(graph.Names) - 1
		_, plain := plainNumber(e.name)
		allPlain = allPlain && plain
	}
	for i, e := range b.edges {
		b.edges[i] = [2]int{place[e[0]], place[e[1]]}
	}
	graph.Order = len(graph.Names)
	least, most := entries[0], entries[len(entries)-1]
	switch {
	case uint(most.number-least.number) >= uint(graph.Order):
		b.Notef("Only the %d numbers from %s to %s that appear in %s are vertices.", graph.Order, least.name, most.name, b.Name)
	case least.number == 0 && allPlain:
		graph.Names = nil
	}
	return graph, true
}

// refuseStrayName refuses a name with one neighbour in a graph that is mostly numbers. It is
// likelier a slip, or a word of a title, than a vertex.
func (b *builder) refuseStrayName() error {
	const none, several = -1, -2
	isNumber := make([]bool, len(b.vertices))
	neighbour := make([]int, len(b.vertices))
	for v := range b.vertices {
		isNumber[v], neighbour[v] = textfile.Integers.Datum(b.vertices[v].Text), none
	}
	numberEnds := 0
	for _, e := range b.edges {
		for i, v := range e {
			if isNumber[v] {
				numberEnds++
			}
			if other := e[1-i]; neighbour[v] == none || neighbour[v] == other {
				neighbour[v] = other
			} else {
				neighbour[v] = several
			}
		}
	}
	if numberEnds <= len(b.edges) {
		return nil
	}
	for v, name := range b.vertices {
		if !isNumber[v] && !name.Quoted && neighbour[v] != several {
			return b.Errorf(name.line, "%s is not a number, as most vertices are; correct it, put it in quotes if it is a name, or begin the line with #", textfile.Quote(name.Text))
		}
	}
	return nil
}

// noteTwins points out the first two names that the user may have meant for one.
func (b *builder) noteTwins(names []string) {
	for _, name := range names {
		if _, plain := plainNumber(name); plain {
			continue
		}
		for _, twin := range [...]string{
			strings.ToLower(name), norm.NFKC.String(name), strings.TrimLeft(name, "+0"),
			strings.TrimRight(name, "."), strings.ReplaceAll(name, "  ", " "),
		} {
			if twin != name && b.find(twin) >= 0 {
				b.Notef("%s and %s are different vertices in %s.", textfile.Quote(name), textfile.Quote(twin), b.Name)
				return
			}
		}
	}
}
