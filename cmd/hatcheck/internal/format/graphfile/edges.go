package graphfile

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

// A problem is the line "p edge N M" of DIMACS, which numbers the vertices 1..N.
type problem struct{ line, order, edges int }

func isProblem(line textfile.Line) bool {
	words := bytes.Fields(line.Text[:min(len(line.Text), 200)])
	return len(words) >= 3 && string(words[0]) == "p" && unicode.IsLetter(rune(words[1][0]))
}

func readProblem(f *textfile.File, line textfile.Line) (*problem, error) {
	p, words := &problem{line: line.Number}, strings.Fields(string(line.Text))
	var bad error
	if len(words) == 4 && words[1] != "cnf" {
		var err error
		p.order, bad = strconv.Atoi(words[2])
		p.edges, err = strconv.Atoi(words[3])
		bad = cmp.Or(bad, err)
	}
	switch {
	case bad != nil || p.order < 1 || p.edges < 0:
		return nil, f.Errorf(line.Number, "%s should read p edge VERTICES EDGES", textfile.Quote(line.Text))
	case p.order > maxOrder:
		return nil, tooLarge(f)
	}
	return p, nil
}

// readEdges reads DIMACS, which is a list of edges with a problem line, or a bare list.
func readEdges(f *textfile.File, lines []textfile.Line) (claim.Graph, error) {
	numeric := slices.ContainsFunc(lines, isProblem) || mostlyNumbers(lines)
	syntax := textfile.Syntax{Noun: "the number of a vertex", Datum: textfile.Integers.Datum}
	if !numeric {
		syntax = textfile.Syntax{Noun: "the name of a vertex", Datum: func(text string) bool { return text != "-" }}
	}
	dash := regexp.MustCompile(`(\d) ?--? ?(\d)`)
	var header *problem
	var fields []textfile.Field
	marked := false // some line says that it is an edge
	for _, line := range lines {
		var err error
		switch tag, rest := firstWord(line); {
		case numeric && tag == "c":
			continue
		case isProblem(line) && header == nil:
			if header, err = readProblem(f, line); err != nil {
				return claim.Graph{}, err
			}
			continue
		case numeric && tag == "e":
			line.Text, marked = rest, true
		case isProblem(line), numeric && len(tag) == 1 && tag[0] >= 'a' && header != nil:
			return claim.Graph{}, f.Errorf(line.Number, "%s is not an edge; a file holds one graph, without weights", textfile.Quote(line.Text))
		}
		if numeric && bytes.IndexByte(line.Text, '-') > 0 && !bytes.ContainsFunc(line.Text, unicode.IsLetter) {
			line.Text = dash.ReplaceAll(line.Text, []byte("$1,$2"))
		}
		more, err := f.Fields(line, syntax)
		if err != nil {
			return claim.Graph{}, err
		}
		fields = append(fields, more...)
	}
	edges := textfile.Groups(fields)
	if !numeric {
		var err error
		if edges, err = belowHeading(f, edges); err != nil {
			return claim.Graph{}, err
		}
	}
	for _, edge := range edges {
		if len(edge) != 2 {
			return claim.Graph{}, f.Errorf(edge[0].Line, "%s is not an edge, which is two vertices; for vertices on no edge, begin with p edge VERTICES EDGES", textfile.Quote(textfile.Join(edge)))
		}
	}
	if len(edges) == 0 && header == nil {
		return claim.Graph{}, f.Empty("edges")
	}
	if !numeric {
		return named(f, edges)
	}
	return numbered(f, edges, header, marked)
}

func firstWord(line textfile.Line) (string, []byte) {
	if end := bytes.IndexAny(line.Text, " \t"); end >= 0 {
		return string(line.Text[:end]), line.Text[end:]
	}
	return string(line.Text), nil
}

// mostlyNumbers tells vertices that have numbers from those that have names.
func mostlyNumbers(lines []textfile.Line) bool {
	numbers, names := 0, 0
	for _, line := range lines {
		text, _, _ := bytes.Cut(bytes.TrimPrefix(line.Text, []byte("e ")), []byte("#"))
		words := bytes.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if !bytes.ContainsFunc(text, unicode.IsLetter) || bytes.Contains(bytes.ToLower(text), []byte("e+0")) {
			numbers += len(words)
		} else if len(words) == 2 || bytes.Count(text, []byte(" ")) == 1 || bytes.Count(text, []byte(`"`)) > 4 {
			names += len(words)
		}
	}
	return numbers >= names
}

// belowHeading drops a header such as "source,target" and all above it. Any other line of
// names is an edge, so it refuses a first one that touches nothing else.
func belowHeading(f *textfile.File, edges [][]textfile.Field) ([][]textfile.Field, error) {
	columns := strings.Fields("source target from to u v node1 node2 vertex1 vertex2 src dst tail head start end")
	uses := map[string]int{}
	for _, end := range slices.Concat(edges...) {
		uses[end.Text]++
	}
	isName := func(end textfile.Field) bool {
		return uses[end.Text] > 1 || !slices.Contains(columns, strings.ToLower(end.Text))
	}
	heading := slices.IndexFunc(edges[:min(len(edges), 5)], func(edge []textfile.Field) bool { return !slices.ContainsFunc(edge, isName) })
	for _, title := range edges[:heading+1] {
		f.Skip(title[0].Line, textfile.Join(title))
	}
	if heading < 0 && len(edges) > 1 && !slices.ContainsFunc(edges[0], func(end textfile.Field) bool { return uses[end.Text] > 1 }) {
		return nil, f.Errorf(edges[0][0].Line, "%s touches no other edge, and may be a title; begin it with #, or if it is an edge put the line source,target above it", textfile.Quote(textfile.Join(edges[0])))
	}
	return edges[heading+1:], nil
}

// named numbers the vertices as they first appear.
func named(f *textfile.File, edges [][]textfile.Field) (claim.Graph, error) {
	var graph claim.Graph
	index := map[string]int{}
	for _, edge := range edges {
		for _, end := range edge {
			if _, seen := index[end.Text]; !seen {
				index[end.Text], graph.Names = len(index), append(graph.Names, end.Text)
			}
		}
		graph.Edges = append(graph.Edges, [2]int{index[edge[0].Text], index[edge[1].Text]})
	}
	graph.Order = len(index)
	f.Notef("%s was read as %d edges between named vertices, the first being %s.", f.Name, len(edges), textfile.Quote(textfile.Join(edges[0])))
	return simplify(f, graph)
}

// numbered takes the vertices 1..N of a problem line, or else the numbers that appear.
func numbered(f *textfile.File, edges [][]textfile.Field, header *problem, marked bool) (claim.Graph, error) {
	graph, index := claim.Graph{Edges: make([][2]int, len(edges))}, map[int]int{}
	for i, edge := range edges {
		ends, err := f.Ints(edge)
		if err != nil {
			return claim.Graph{}, err
		}
		if header != nil && (slices.Min(ends) < 1 || slices.Max(ends) > header.order) {
			return claim.Graph{}, f.Errorf(edge[0].Line, "the edge %s leaves the vertices 1..%d of line %d", textfile.Join(edge), header.order, header.line)
		}
		graph.Edges[i], index[ends[0]], index[ends[1]] = [2]int(ends), 0, 0
	}
	if header != nil {
		for v := range header.order {
			index[v+1] = 0
		}
	} else if !marked && mayBeCounts(graph.Edges) {
		return claim.Graph{}, f.Errorf(edges[0][0].Line, "%s may be an edge, or the numbers of vertices and edges; begin the line with e for the one, or with p edge for the other", textfile.Quote(textfile.Join(edges[0])))
	}
	numbers := slices.Sorted(maps.Keys(index))
	graph.Order = len(numbers)
	for v, number := range numbers {
		index[number], graph.Names = v, append(graph.Names, strconv.Itoa(number))
	}
	if last := numbers[graph.Order-1]; last-numbers[0] >= graph.Order {
		f.Notef("Only the %d numbers from %d to %d that appear in %s are vertices.", graph.Order, numbers[0], last, f.Name)
	} else if numbers[0] == 0 {
		graph.Names = nil
	}
	for i, edge := range graph.Edges {
		graph.Edges[i] = [2]int{index[edge[0]], index[edge[1]]}
	}
	graph, err := simplify(f, graph)
	// Files count an edge that they give in both directions once or twice.
	if err == nil && header != nil && !slices.Contains([]int{len(edges), len(graph.Edges), 2 * len(graph.Edges)}, header.edges) {
		return claim.Graph{}, f.Errorf(header.line, "this declares %d edges, but the file has %d; it may be cut short", header.edges, len(edges))
	}
	return graph, err
}

// mayBeCounts reports whether the first pair would fit the rest as its order and size.
func mayBeCounts(pairs [][2]int) bool {
	order, size := pairs[0][0], pairs[0][1]
	return size == len(pairs)-1 && size > 0 && !slices.ContainsFunc(pairs[1:], func(e [2]int) bool { return max(e[0], e[1]) > order })
}

// simplify drops loops and repeated edges, which do not bear on domination.
func simplify(f *textfile.File, graph claim.Graph) (claim.Graph, error) {
	seen, listed := make(map[[2]int]bool, len(graph.Edges)), graph.Edges
	graph.Edges = graph.Edges[:0]
	for _, e := range listed {
		if edge := [2]int{min(e[0], e[1]), max(e[0], e[1])}; e[0] != e[1] && !seen[edge] {
			seen[edge], graph.Edges = true, append(graph.Edges, edge)
		}
	}
	if dropped := len(listed) - len(graph.Edges); dropped > 0 {
		f.Notef("%s has loops or repeated edges, %d in all, which were dropped.", f.Name, dropped)
	}
	if graph.Order > maxOrder || len(graph.Edges) > maxEdges {
		return claim.Graph{}, tooLarge(f)
	}
	return graph, nil
}
