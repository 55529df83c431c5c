package question

import (
	"bufio"
	"context"
	"fmt"
	"strconv"
	"strings"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/format/lists"
	"hatcheck/internal/codes"
	"hatcheck/internal/textfile"
)

func readSet[Q claim.SetQuestion](q Q, in lists.Source) (claim.Witness, error) {
	d := q.Condition().Domain
	if d.Graph != nil {
		return readSubset(*d.Graph, in)
	}
	return lists.ReadCode(d.Space, in)
}

func writeSet[Q claim.SetQuestion](ctx context.Context, out *bufio.Writer, q Q, w claim.Witness) error {
	switch d := q.Condition().Domain; w := w.(type) {
	case claim.Subset:
		for _, v := range w {
			fmt.Fprintln(out, d.Name(v))
		}
		return nil
	case claim.VertexSet, claim.Recipe:
		return lists.WriteWords(ctx, out, w)
	default:
		return lists.WriteCode(out, d.Space, w)
	}
}

// vertexNames reads the vertices of a graph as its file calls them.
type vertexNames struct {
	vertices map[string]int
	noun     string
}

func vertexNamesOf(g claim.Graph) vertexNames {
	names := vertexNames{
		vertices: make(map[string]int, g.Order),
		noun:     fmt.Sprintf("a vertex of the graph, whose vertices run from %s to %s", g.Name(0), g.Name(g.Order-1)),
	}
	for v := range g.Order {
		names.vertices[g.Name(v)] = v
	}
	return names
}

func (n vertexNames) syntax() textfile.Syntax {
	return textfile.Syntax{Noun: n.noun, Datum: func(text string) bool {
		_, known := n.vertices[text]
		return known || textfile.Integers.Datum(text)
	}}
}

func (n vertexNames) vertex(in lists.Source, field textfile.Field) (int, error) {
	v, known := n.vertices[field.Text]
	if number, err := in.Int(field); !known && err == nil {
		v, known = n.vertices[fmt.Sprint(number)]
	}
	if !known {
		return 0, in.Errorf(field.Line, "%s is not %s", textfile.Quote(field.Text), n.noun)
	}
	return v, nil
}

func readSubset(g claim.Graph, in lists.Source) (claim.Witness, error) {
	names := vertexNamesOf(g)
	fields, err := in.List(names.syntax())
	if err != nil {
		return nil, err
	}
	var set claim.Subset
	member := make([]bool, g.Order)
	for _, field := range fields {
		switch v, err := names.vertex(in, field); {
		case err != nil:
			return nil, err
		case member[v]:
			in.Notef("The vertex %s on line %d of %s is repeated, and counts once.", field.Text, field.Line, in.Name)
		default:
			set, member[v] = append(set, v), true
		}
	}
	if len(set) == 0 {
		return nil, in.Empty("vertices")
	}
	return set, nil
}

// mostWordsSearched bounds a space in which a set is listed for an answer, which must be instant.
const mostWordsSearched = 1 << 12

// listSet shows a witness that is a set of vertices, if there is one and it is small.
func listSet(r *answer.Report, title string, d claim.Domain, w claim.Witness) {
	if w == nil || d.Graph == nil && !isSmall(d.Space) {
		return
	}
	if recipe, ok := w.(claim.Recipe); ok {
		set, err := certify.Expand(context.Background(), recipe)
		if err != nil {
			return
		}
		w = set
	}
	members, err := codes.Members(d, w)
	if err != nil || len(members) > answer.MostListed {
		return
	}
	names := make([]string, len(members))
	for i, v := range members {
		names[i] = listedName(d, v)
	}
	r.List(title, names)
}

// listedName quotes a name that would otherwise pass for two, or for none.
func listedName(d claim.Domain, v int) string {
	name := d.Name(v)
	if name == "" || strings.ContainsAny(name, ` "`) {
		return strconv.Quote(name)
	}
	return name
}

func isSmall(space claim.Space) bool {
	size := 1
	for _, letters := range space {
		size *= letters
		if size > mostWordsSearched {
			return false
		}
	}
	return true
}

// listLosingSet shows the witness of a hat game with two colours, if it is small.
func listLosingSet(r *answer.Report, players int, w claim.Witness) {
	listSet(r, "Losing placements", claim.Domain{Space: claim.Cube(players)}, w)
}
