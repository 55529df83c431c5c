package graphfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/lazy"
	"hatcheck/internal/textfile"
)

// graphProblems are the words after p, in DIMACS and PACE, whose file is an undirected graph.
var graphProblems = []string{"edge", "edges", "col", "clq", "clique", "graph", "ds", "tw", "tww", "td", "vc", "cep"}

// otherProblems says what some other words after p stand for.
var otherProblems = map[string]string{
	"hs":   "is not a graph but a hitting-set instance, whose sets hatcheck model takes as rows of OPB",
	"sp":   "is a directed graph",
	"max":  "is a directed graph",
	"cnf":  "is not a graph but a formula, which hatcheck model takes",
	"wcnf": "is not a graph but a formula, which hatcheck model takes",
}

var problemLine = lazy.Regexp(`^p\s+[A-Za-z]+\s+[-\d]`)

func isProblem(l line) bool { return l.Text[0] == 'p' && problemLine().MatchString(start(l.Text)) }

// A problem is the line "p edge N M", which numbers the vertices 1..N.
type problem struct {
	line         int
	kind         string
	order, edges int
}

func readProblem(f *textfile.File, l line) (problem, error) {
	words := strings.Fields(l.Text)
	p := problem{line: l.Number, kind: strings.ToLower(words[1])}
	if !slices.Contains(graphProblems, p.kind) {
		cause := cmp.Or(otherProblems[p.kind], "is not known as a graph")
		return p, f.Errorf(l.Number, "p %s %s; for an undirected graph the line should read p edge VERTICES EDGES", p.kind, cause)
	}
	order, size := 0, 0
	ok := len(words) == 4
	if ok {
		order, size, ok = naturalPair(words[2] + " " + words[3])
	}
	switch {
	case !ok || order == 0:
		return p, f.Errorf(l.Number, "%s should read p edge VERTICES EDGES", textfile.Quote(l.Text))
	case order > maxOrder:
		return p, tooLarge(f)
	}
	p.order, p.edges = order, size
	return p, nil
}

// readDIMACS reads a file that has a problem line.
func readDIMACS(f *textfile.File, lines []line) (Graph, error) {
	p, err := readProblem(f, lines[slices.IndexFunc(lines, isProblem)])
	if err != nil {
		return Graph{}, err
	}
	listed := make([][2]int, 0, len(lines))
	for i, l := range lines {
		if err := poll(f, i); err != nil {
			return Graph{}, err
		}
		if l.Number == p.line || l.Text[0] == 'c' || isComment(l.Text) {
			continue
		}
		u, v, isEdge := dimacsEdge(l.Text)
		switch {
		case !isEdge && !isProblem(l) && textfile.IsTitle(l.Text): // the count of the edges shows that none is lost
			f.Skip(l.Number, l.Text)
		case !isEdge:
			return Graph{}, f.Errorf(l.Number, "%s is not an edge, e U V; a file holds one undirected graph, without weights", textfile.Quote(l.Text))
		case min(u, v) < 1 || max(u, v) > p.order:
			return Graph{}, f.Errorf(l.Number, "the edge %d %d leaves the vertices 1..%d of line %d; DIMACS counts from 1", u, v, p.order, p.line)
		default:
			listed = append(listed, [2]int{u - 1, v - 1})
		}
	}
	lineCount := len(listed)
	edges, err := simplify(f, p.order, listed)
	if err != nil {
		return Graph{}, err
	}
	switch p.edges {
	case lineCount, len(edges):
	case 2 * len(edges):
		f.Notef("%s declares %d edges and has %d, so each was taken to be counted at both ends.", f.Name, p.edges, len(edges))
	default:
		return Graph{}, f.Errorf(p.line, "this declares %d edges, but the file has %d; correct the line, unless the file is cut short", p.edges, lineCount)
	}
	names := make([]string, p.order)
	for v := range names {
		names[v] = strconv.Itoa(v + 1)
	}
	return Graph{Graph: claim.Graph{Order: p.order, Edges: edges, Names: names}, PACE: p.kind == "ds"}, nil
}

// dimacsEdge reads "e 1 2" or "1 2".
func dimacsEdge(text string) (u, v int, ok bool) {
	text, _ = cutInlineComment(text)
	u, v, ok = naturalPair(strings.TrimLeft(strings.TrimPrefix(text, "e"), " \t"))
	if ok {
		return u, v, true
	}
	if pairs := numberPairs(text); len(pairs) == 1 {
		return naturalPair(textfile.Whole(pairs[0][0]) + " " + textfile.Whole(pairs[0][1]))
	}
	return 0, 0, false
}
