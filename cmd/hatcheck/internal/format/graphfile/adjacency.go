package graphfile

import (
	"slices"
	"strings"

	"hatcheck/internal/lazy"
	"hatcheck/internal/textfile"
)

// adjacencyRow is a vertex, a colon and its neighbours. Unless the vertex is a number, a space
// must follow the colon, so that chr1:100 stays one name.
var adjacencyRow = lazy.Regexp(`^(?:(\d+)\s*:|("[^"]*"|\w*\([^:]*\)|[^:,;\t"]+?)\s*:(?:\s|$))`)

func cutHead(text string) (head, neighbours string, ok bool) {
	if digits, rest := cutDigits(text); digits != "" && strings.HasPrefix(rest, ":") {
		return digits, rest[1:], true
	}
	found := adjacencyRow().FindStringSubmatch(start(text))
	// A colon inside braces belongs to an edge's attributes, as in 1 2 {'weight': 3}.
	if found == nil || !strings.HasPrefix(found[2], `"`) && !balanced(found[2]) {
		return "", "", false
	}
	return found[1] + found[2], text[len(found[0]):], true
}

func isAdjacency(rows []line) bool {
	rows = sample(rows)
	fitting := 0
	for i, row := range rows {
		if h, _ := headerIn(row); h != nil && i < headerRows {
			return false
		}
		if _, _, ok := cutHead(row.Text); ok {
			fitting++
		}
	}
	return 2*fitting > len(rows)
}

// neighbourList takes the brackets and the final semicolon off a list.
func neighbourList(text string) string {
	text = strings.TrimRight(strings.TrimSpace(text), ",;")
	if len(textfile.Cells(nil, text, textfile.Spaces)) == 1 && strings.ContainsAny(text[:1], "[{") && strings.ContainsAny(text[len(text)-1:], "]}") {
		return text[1 : len(text)-1]
	}
	return text
}

func readAdjacency(b *builder, rows []line) error {
	first := slices.IndexFunc(rows, func(row line) bool {
		_, _, ok := cutHead(row.Text)
		return ok
	})
	if err := b.skipTitles(rows[:first], "an adjacency list"); err != nil {
		return err
	}
	rows = rows[first:]
	delimiter := textfile.Spaces
	for _, row := range sample(rows) {
		head, list, _ := cutHead(row.Text)
		if len(textfile.Cells(nil, head, textfile.Spaces)) > 1 || len(textfile.Cells(nil, neighbourList(list), ",")) > 1 {
			delimiter = ","
		}
	}
	lists := adjacency{builder: b}
	var cells []textfile.Cell
	for _, row := range rows {
		head, list, ok := cutHead(row.Text)
		cells = textfile.Cells(cells[:0], neighbourList(list), delimiter)
		hasColon := func(cell textfile.Cell) bool { return !cell.Quoted && strings.Contains(cell.Text, ":") }
		if !ok || slices.ContainsFunc(cells, hasColon) {
			return b.Errorf(row.Number, "%s is not a row of an adjacency list, such as 1: 2 6; put quotes round a name with a colon, and # before a line that is not data", textfile.Quote(row.Text))
		}
		if err := lists.add(row.Number, textfile.Cells(nil, head, "\n")[0], cells); err != nil {
			return err
		}
	}
	return lists.finish()
}

// An adjacency collects each vertex's list of neighbours.
type adjacency struct {
	*builder
	// lineOf holds the line of each vertex's list, or 0.
	lineOf []int
	// listedBy holds for each vertex the latest one that listed it, plus one.
	listedBy []int
	// notAllPairs says that some list has more or fewer than two neighbours.
	notAllPairs bool
}

func (a *adjacency) add(line int, head textfile.Cell, neighbours []textfile.Cell) error {
	v, err := a.vertex(line, head)
	if err != nil {
		return err
	}
	a.lineOf = append(a.lineOf, make([]int, len(a.vertices)-len(a.lineOf))...)
	if a.lineOf[v] != 0 {
		return a.Errorf(line, "the vertex %s has a list on line %d already; give each vertex one, and each file one graph", textfile.Quote(head.Text), a.lineOf[v])
	}
	a.lineOf[v] = line
	a.notAllPairs = a.notAllPairs || len(neighbours) != 2
	for _, neighbour := range neighbours {
		if err := a.edge(line, head, neighbour); err != nil {
			return err
		}
		a.listedBy = append(a.listedBy, make([]int, len(a.vertices)-len(a.listedBy))...)
		u := a.edges[len(a.edges)-1][1]
		if a.listedBy[u] == v+1 {
			return a.Errorf(line, "%s is twice in one list, which may be a row of a matrix or hold weights; list each neighbour once", textfile.Quote(neighbour.Text))
		}
		a.listedBy[u] = v + 1
	}
	return nil
}

// finish demands that every edge is listed at both its ends, or every edge at one.
func (a *adjacency) finish() error {
	arcs := slices.DeleteFunc(slices.Clone(a.edges), func(e [2]int) bool { return e[0] == e[1] })
	arc, unanswered := firstUnanswered(arcs)
	if unanswered == 0 {
		a.edges = slices.DeleteFunc(a.edges, func(e [2]int) bool { return e[0] > e[1] })
		a.Notef("%s was read as an adjacency list.", a.Name)
		return nil
	}
	line, from, to := a.lineOf[arc[0]], textfile.Quote(a.vertices[arc[0]].Text), textfile.Quote(a.vertices[arc[1]].Text)
	switch {
	case unanswered < len(arcs):
		return a.Errorf(line, "%s lists %s, but not the other way round, so the graph may be directed or cut short; list every edge at both ends, or every edge at one", from, to)
	case !a.notAllPairs && len(a.edges) > 2:
		return a.Errorf(line, "%s may be a vertex with two neighbours, or the label of an edge; list every edge at both ends, or leave the labels out", from)
	}
	a.Notef("%s was read as an adjacency list that gives each undirected edge at one of its ends.", a.Name)
	return a.refuseLabels()
}

// listHeading is a word that labels a list.
var listHeading = lazy.Regexp(`^(?i:edges?|vertices|nodes|links|edge list|neighbou?rs)$`)

// refuseLabels looks for rows such as "Edges: 1-2, 2-3" or "1: (2, 0.5)". Where every edge is
// listed at one end, nothing else shows that they are not what they seem.
func (a *adjacency) refuseLabels() error {
	isPair := func(v vertex) bool { return !v.Quoted && strings.ContainsAny(v.Text, "([{") || linkIn(v.Cell) != "" }
	for _, arc := range a.edges {
		head, neighbour := a.vertices[arc[0]], a.vertices[arc[1]]
		switch {
		case isPair(neighbour) && !isPair(head):
			return a.Errorf(a.lineOf[arc[0]], "%s may be a vertex, an edge, or a neighbour with a weight; give one edge on each line, or list every edge at both ends", textfile.Quote(neighbour.Text))
		case !isNumber(head.Cell) && listHeading().MatchString(head.Text):
			return a.Errorf(a.lineOf[arc[0]], "%s may be a vertex, or a label; give one edge on each line, or list every edge at both ends", textfile.Quote(head.Text))
		}
	}
	return nil
}

// firstUnanswered finds the first arc whose reverse is not listed, and counts all such.
func firstUnanswered(arcs [][2]int) (first [2]int, count int) {
	key := func(u, v int) uint64 { return uint64(u)<<32 | uint64(v) }
	keys := make([]uint64, len(arcs))
	for i, arc := range arcs {
		keys[i] = key(arc[0], arc[1])
	}
	slices.Sort(keys)
	for _, arc := range slices.Backward(arcs) {
		if _, answered := slices.BinarySearch(keys, key(arc[1], arc[0])); !answered {
			first = arc
			count++
		}
	}
	return first, count
}
