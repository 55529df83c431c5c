// Package graphfile reads a graph in graph6, in DIMACS or as a list of edges, and
// tells these apart by their contents.
package graphfile

import (
	"bytes"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/encoding/graph6"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

const (
	// maxBytes bounds the text of a graph, which is held whole.
	maxBytes = 1 << 26
	// maxOrder is the limit of claim.DominateGraph, applied before anything is built.
	maxOrder = 1 << 20
	// maxEdges keeps a graph, with its names, inside a certificate's limit.
	maxEdges = 1 << 21
)

// Read reads the one graph of a file.
func Read(f *textfile.File) (claim.Graph, error) {
	lines, err := wholeLines(f)
	if err != nil {
		return claim.Graph{}, err
	}
	// graph6 goes first, since a graph on 36 vertices begins with c and one on 49 with p.
	// It must end the file, since even the title "Edge" is a graph in graph6.
	for _, line := range slices.Backward(lines) {
		if code(line) != "" && !slices.ContainsFunc(lines, isProblem) {
			return readGraph6(f, lines)
		} else if line.Text[0] != '#' {
			break
		}
	}
	if len(lines) > 0 && (strings.ContainsAny(string(lines[0].Text[:1]), ":&") || bytes.HasPrefix(lines[0].Text, []byte(">>"))) {
		return claim.Graph{}, f.Errorf(lines[0].Number, "%s is sparse6, digraph6 or damaged graph6; nauty's copyg -g turns sparse6 into graph6", textfile.Quote(lines[0].Text))
	}
	if len(lines) == 1 && !bytes.ContainsFunc(lines[0].Text, func(r rune) bool { return r < '?' || r > '~' }) {
		return claim.Graph{}, f.Errorf(lines[0].Number, "%s looks like graph6, but its length does not fit its number of vertices", textfile.Quote(lines[0].Text))
	}
	return readEdges(f, lines)
}

// wholeLines gives the lines that are not blank, trimmed.
func wholeLines(f *textfile.File) (lines []textfile.Line, err error) {
	size := 0
	for line := range f.Lines() {
		if size += len(line.Text) + 1; size > maxBytes || len(lines) > 2*maxEdges {
			return nil, f.Limitf(line.Number, "the graph is past the limit of %d MiB or %d lines", maxBytes>>20, 2*maxEdges)
		}
		if last := len(lines) - 1; last >= 0 && lines[last].Number == line.Number {
			lines[last].Text = append(lines[last].Text, line.Text...)
		} else if len(bytes.TrimSpace(line.Text)) > 0 {
			lines = append(lines, textfile.Line{Number: line.Number, Text: bytes.Clone(line.Text)})
		}
	}
	for i, line := range lines {
		lines[i].Text = []byte(strings.TrimSpace(textfile.Plain(line.Text)))
	}
	return slices.DeleteFunc(lines, func(line textfile.Line) bool { return len(line.Text) == 0 }), f.Err()
}

// code is the graph6 that a line holds, or empty.
func code(line textfile.Line) graph6.Graph {
	g := graph6.Graph(strings.TrimPrefix(strings.Trim(string(line.Text), `"'`), ">>graph6<<"))
	if strings.HasPrefix(string(g), "~~") || !graph6.IsValid(g) { // the longest form would not fit in maxBytes
		return ""
	}
	return g
}

func readGraph6(f *textfile.File, lines []textfile.Line) (claim.Graph, error) {
	var found graph6.Graph
	for _, line := range lines {
		switch g := code(line); {
		case g == "" && line.Text[0] >= '0' && line.Text[0] <= '9':
			return claim.Graph{}, f.Errorf(line.Number, "%s may be an edge, but the file ends in graph6; begin one of the two with #", textfile.Quote(line.Text))
		case g == "" && line.Text[0] != '#':
			f.Skip(line.Number, string(line.Text))
		case g != "" && found != "":
			return claim.Graph{}, f.Errorf(line.Number, "%s is a second graph; pick one, as in: sed -n %dp FILE | hatcheck dominate --graph - K", textfile.Quote(g), line.Number)
		case g != "":
			found = g
		}
	}
	graph := claim.Graph{Order: found.Nodes().Len(), Edges: [][2]int{}}
	for v := range graph.Order {
		for u := range v {
			if found.HasEdgeBetween(int64(u), int64(v)) {
				graph.Edges = append(graph.Edges, [2]int{u, v})
			}
		}
		if len(graph.Edges) > maxEdges {
			return claim.Graph{}, tooLarge(f)
		}
	}
	if graph.Order == 0 {
		return claim.Graph{}, f.Empty("vertices")
	}
	return graph, nil
}

func tooLarge(f *textfile.File) error {
	return claim.Limitf("%s: the graph is past the limit of %d vertices and %d edges", f.Name, maxOrder, maxEdges)
}
