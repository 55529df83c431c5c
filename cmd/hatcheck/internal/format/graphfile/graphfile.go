// Package graphfile reads undirected graphs: graph6 and sparse6, DIMACS and PACE, tables of
// edges, adjacency lists, lists in brackets and plain DOT. docs/files.md states their grammars.
//
// A file of graph6 or sparse6 is streamed, since it may hold millions of graphs. Any other is
// held whole, and its first lines choose one reader. That accounts for every line as data, a
// comment, a header or a title, or else refuses the file. All readers fill one builder, which
// keeps the names as written and makes the checks that need the whole graph.
package graphfile

import (
	"io"
	"iter"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

const (
	// maxBytes and maxLines bound the text of a graph that is held whole.
	maxBytes = 1 << 26
	maxLines = 1 << 22
	// maxOrder is the limit of claim.Graph, applied before anything is built.
	maxOrder = 1 << 20
	// maxEdges keeps a graph, with its names, inside a certificate's limit.
	maxEdges = 1 << 21
)

type line = textfile.WholeLine

// A Graph is one graph of a file.
type Graph struct {
	claim.Graph
	// Code is its graph6 or sparse6, if it has that form, and Line is where that stands.
	Code string
	Line int
	// PACE says that the file begins with "p ds", so that a solution may begin with its size.
	PACE bool
}

// A Reader gives the graphs of a file in turn.
type Reader struct {
	file *textfile.File
	next func() (line, bool)
	stop func()
	// held are lines that have been read, and not yet used.
	held      []line
	several   bool
	exhausted bool
}

// NewReader reads far enough to know whether the file holds several graphs. Close it afterwards.
func NewReader(f *textfile.File) (*Reader, error) {
	r := &Reader{file: f}
	r.next, r.stop = iter.Pull(f.WholeLines())
	if err := r.hold(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close ends the reading. It leaves the file open.
func (r *Reader) Close() { r.stop() }

// Several reports whether the file holds more than one graph.
func (r *Reader) Several() bool { return r.several }

// hold reads to the end of the file, or to the second of two graphs in a row.
func (r *Reader) hold() error {
	size, afterCode := 0, false
	for !r.several {
		l, more := r.next()
		if !more {
			break
		}
		r.held = append(r.held, l)
		size += len(l.Text) + 1
		if size > maxBytes || len(r.held) > maxLines {
			return r.file.Limitf(l.Number, "the graph is past the limit of %d MiB or %d lines", maxBytes>>20, maxLines)
		}
		if !isCodeComment(l.Text) {
			isCode := codeIn(l.Text) != ""
			r.several, afterCode = isCode && afterCode, isCode
		}
	}
	if r.several {
		return r.skipTitles()
	}
	return r.file.Err()
}

// skipTitles drops what stands above the first graph6 or sparse6.
func (r *Reader) skipTitles() error {
	for ; codeIn(r.held[0].Text) == ""; r.held = r.held[1:] {
		switch title := r.held[0]; {
		case isCodeComment(title.Text):
		case !textfile.IsTitle(title.Text), r.several && isPrintedInSixes(title.Text):
			return r.file.Errorf(title.Number, "%s may be an edge or a damaged graph, and graph6 or sparse6 follows it; if it is a title, begin it with #", textfile.Quote(title.Text))
		default:
			r.file.Skip(title.Number, title.Text)
		}
	}
	return nil
}

// Next gives the next graph, and io.EOF after the last.
func (r *Reader) Next() (Graph, error) {
	if r.exhausted {
		return Graph{}, io.EOF
	}
	if !r.several {
		r.exhausted = true
		return r.readOnly()
	}
	for {
		l, more := r.nextLine()
		switch {
		case r.file.Err() != nil:
			return Graph{}, r.file.Err()
		case !more:
			return Graph{}, io.EOF
		case !isCodeComment(l.Text):
			return decode(r.file, l)
		}
	}
}

func (r *Reader) nextLine() (line, bool) {
	if len(r.held) == 0 {
		return r.next()
	}
	l := r.held[0]
	r.held = r.held[1:]
	return l, true
}

// readOnly reads a file that holds one graph.
func (r *Reader) readOnly() (Graph, error) {
	lines := r.held
	if err := refuseOtherFormats(r.file, lines); err != nil {
		return Graph{}, err
	}
	if slices.ContainsFunc(lines, isProblem) {
		return readDIMACS(r.file, lines)
	}
	// A code must end the file, since even the title "Edge" is a graph in graph6.
	last := len(lines) - 1
	for last >= 0 && isCodeComment(lines[last].Text) {
		last--
	}
	if last < 0 || codeIn(lines[last].Text) == "" && !isDamagedCode(lines[:last+1]) {
		graph, err := readNamed(r.file, lines)
		return Graph{Graph: graph}, err
	}
	for _, above := range lines[:last] {
		if codeIn(above.Text) != "" {
			_, err := decode(r.file, lines[last])
			if err == nil {
				err = r.file.Errorf(above.Number, "%s is a graph, and so is line %d, but other text stands between; begin that with #", textfile.Quote(above.Text), lines[last].Number)
			}
			return Graph{}, err
		}
	}
	graph, err := decode(r.file, lines[last])
	if err != nil {
		return Graph{}, err
	}
	return graph, r.skipTitles()
}

// readNamed reads the layouts in which the vertices are the names that appear.
func readNamed(f *textfile.File, lines []line) (claim.Graph, error) {
	b := newBuilder(f, len(lines))
	rows := b.withoutComments(lines)
	if len(rows) == 0 {
		return claim.Graph{}, f.Empty("edges")
	}
	read := readTable
	switch {
	case dotHeader().MatchString(rows[0].Text):
		read = readDOT
	case bracketsBeginAt(rows) >= 0:
		read = readBrackets
	case isAdjacency(rows):
		read = readAdjacency
	}
	if err := read(b, rows); err != nil {
		return claim.Graph{}, err
	}
	return b.finish()
}

func tooLarge(f *textfile.File) error {
	return claim.Limitf("%s: the graph is past the limit of %d vertices and %d edges", f.Name, maxOrder, maxEdges)
}
