package lists

import (
	"fmt"
	"slices"
	"strconv"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

// paceExtension marks a solution in the form of the PACE challenge: its size, and then its vertices.
const paceExtension = ".sol"

// A vertexReader reads the vertices of a graph as its file calls them.
type vertexReader struct {
	Source
	dictionary
	noun string
}

func newVertexReader(g claim.Graph, in Source) vertexReader {
	noun := fmt.Sprintf("a vertex of the graph, whose vertices run from %s to %s", g.Name(0), g.Name(g.Order-1))
	return vertexReader{in, newDictionary(g.Order, g.Name), noun}
}

// vertex takes 07 or 7.0 for 7, unless that is the name of another vertex.
func (r vertexReader) vertex(field textfile.Field) (int, error) {
	if v, known := r.find(field.Text); known {
		return v, nil
	}
	if number, err := r.Int(field); err == nil {
		if v, known := r.find(strconv.Itoa(number)); known {
			return v, nil
		}
	}
	return 0, r.Errorf(field.Line, "%s is not %s", textfile.Quote(field.Text), r.noun)
}

// ReadVertices reads a set of vertices of a graph.
func ReadVertices(g claim.Graph, in Source) (claim.Witness, error) {
	r := newVertexReader(g, in)
	if countsFromOne(g) {
		in.AllowComments("c")
	}
	fields, err := r.fields(in, r.noun)
	if err == nil {
		fields, err = in.AsList(fields)
	}
	if err == nil && countsFromOne(g) {
		fields, err = withoutSize(fields, in)
	}
	if err != nil {
		return nil, err
	}
	var set claim.Subset
	member := make([]bool, g.Order)
	for _, field := range fields {
		switch v, err := r.vertex(field); {
		case err != nil:
			return nil, err
		case member[v]:
			in.Notef("The vertex %s on line %d of %s is repeated, and counts once.", field.Text, field.Line, in.Name)
		default:
			set = append(set, v)
			member[v] = true
		}
	}
	if len(set) == 0 {
		return nil, in.Empty("vertices")
	}
	return set, nil
}

// countsFromOne reports whether the vertices are 1..N, as they are in PACE's graphs.
func countsFromOne(g claim.Graph) bool {
	for v, name := range g.Names {
		if name != strconv.Itoa(v+1) {
			return false
		}
	}
	return g.Names != nil
}

// withoutSize drops the first line of a PACE solution. A plain list may by chance begin with the
// count of the rest as well, so it takes a second sign.
func withoutSize(fields []textfile.Field, in Source) ([]textfile.Field, error) {
	if len(fields) < 2 || fields[1].Before&textfile.Newline == 0 {
		return fields, nil
	}
	first, rest := fields[0], fields[1:]
	fits := first.Text == strconv.Itoa(len(rest))
	namedSo := textfile.Extension(in.Name) == paceExtension
	repeated := slices.ContainsFunc(rest, func(field textfile.Field) bool { return field.Text == first.Text })
	switch {
	case fits && (namedSo || repeated):
		in.Notef("%s was read as a PACE solution, whose first number is its size.", in.Name)
		return rest, nil
	case namedSo && in.PACE:
		return nil, in.Errorf(first.Line, "a PACE solution begins with its size, but %s is followed by %d vertices; if the file is a plain list, do not end its name in .sol", first.Text, len(rest))
	case fits && in.PACE:
		return nil, in.Errorf(first.Line, "%s may be a vertex, or the size with which a PACE solution begins; move it to the end for the one, or save the list as a .sol file for the other", first.Text)
	case fits:
		in.Notef("The first number of %s was read as a vertex; if it is the size of a PACE solution, end the file's name in .sol.", in.Name)
	}
	return fields, nil
}

// WriteVertices writes a set of vertices of a graph, one on each line.
func WriteVertices(out Sink, g claim.Graph, set claim.Subset) {
	switch {
	case !countsFromOne(g):
	case out.Extension == paceExtension:
		fmt.Fprintln(out, len(set))
	case len(set) > 1 && set[0]+1 == len(set)-1: // the first vertex would pass for the size
		set = append(slices.Clone(set[1:]), set[0])
	}
	for _, v := range set {
		out.WriteName(g.Name(v))
	}
}

// ReadVertexPlacings reads lines of a vertex of a graph and then its cell.
func ReadVertexPlacings(g claim.Graph, in Source) (placings []Placing, err error) {
	r := newVertexReader(g, in)
	fields, err := r.fields(in, r.noun)
	if err != nil {
		return nil, err
	}
	for _, line := range textfile.Cut(fields, textfile.Newline) {
		if len(line) != 2 {
			return nil, in.Errorf(line[0].Line, "%s is not a vertex and then its cell", textfile.Quote(textfile.Join(line)))
		}
		v, err := r.vertex(line[0])
		if err != nil {
			return nil, err
		}
		placings = append(placings, Placing{Vertex: v, Cell: line[1]})
	}
	return placings, nil
}
