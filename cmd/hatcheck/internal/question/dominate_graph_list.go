package question

import (
	"bufio"
	"context"
	"fmt"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/lists"
	"hatcheck/internal/textfile"
)

func readSubset(q claim.DominateGraph, in lists.Source) (claim.Witness, error) {
	vertices := make(map[string]int, q.Graph.Order)
	for v := range q.Graph.Order {
		vertices[q.Graph.Name(v)] = v
	}
	noun := fmt.Sprintf("a vertex of the graph, whose vertices run from %s to %s", q.Graph.Name(0), q.Graph.Name(q.Graph.Order-1))
	fields, err := in.List(textfile.Syntax{Noun: noun, Datum: func(text string) bool {
		_, known := vertices[text]
		return known || textfile.Integers.Datum(text)
	}})
	if err != nil {
		return nil, err
	}
	var set claim.Subset
	member := make([]bool, q.Graph.Order)
	for _, field := range fields {
		v, known := vertices[field.Text]
		if number, err := in.Int(field); !known && err == nil {
			v, known = vertices[fmt.Sprint(number)]
		}
		switch {
		case !known:
			return nil, in.Errorf(field.Line, "%s is not %s", textfile.Quote(field.Text), noun)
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

func writeSubset(_ context.Context, out *bufio.Writer, q claim.DominateGraph, w claim.Witness) error {
	for _, v := range w.(claim.Subset) {
		fmt.Fprintln(out, q.Graph.Name(v))
	}
	return nil
}
