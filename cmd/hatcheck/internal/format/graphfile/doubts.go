package graphfile

import (
	"slices"
	"strings"

	"hatcheck/internal/lazy"
	"hatcheck/internal/textfile"
)

// checkDoubts refuses a table in which, now that the whole graph is known, a line that was
// skipped may be an edge, or the first edge may be something else.
func (t *table) checkDoubts(rows []line) error {
	inTitles := map[string]bool{}
	recurs := func(cell textfile.Cell) bool {
		return !isNumber(cell) && (t.find(cell.Text) >= 0 || inTitles[cell.Text])
	}
	for _, title := range t.titles {
		pair, _ := t.endsOf(title)
		if len(pair) != 2 {
			continue
		}
		if slices.ContainsFunc(pair, recurs) {
			return t.Errorf(title.Number, "%s may be a title, or an edge; begin it with #, or put it below a header such as source,target", textfile.Quote(title.Text))
		}
		inTitles[pair[0].Text], inTitles[pair[1].Text] = true, true
	}
	if err := t.checkComments(); err != nil {
		return err
	}
	if t.header != nil || len(t.edges) == 0 {
		return nil
	}
	switch first := rows[0]; {
	case !t.marked && t.mayBeCounts():
		return t.Errorf(first.Number, "%s may be an edge, or the numbers of vertices and edges; begin the line with e for the one, or with p edge for the other", textfile.Quote(first.Text))
	case t.mayBeHeading():
		return t.Errorf(first.Number, "%s touches no other edge, and may be a title; begin it with #, or if it is an edge put the line source%starget above it", textfile.Quote(first.Text), t.delimiter)
	case t.mayBeTwoEdges(first) && (len(rows) == 1 || commaBetweenTuples().MatchString(first.Text)):
		return t.twoEdgesOrOne(first)
	}
	return nil
}

func (b *builder) twoEdgesOrOne(row line) error {
	return b.Errorf(row.Number, "%s may be two edges, or one edge between two tuples; put brackets round a list of edges, or quotes round each name", textfile.Quote(row.Text))
}

// checkComments looks for an edge whose first name begins like a comment, as #go does.
func (t *table) checkComments() error {
	if t.byName == nil {
		return nil
	}
	for _, comment := range t.comments {
		pair, _ := t.endsOf(comment)
		switch {
		case len(pair) != 2:
		case t.find(pair[0].Text) >= 0:
			return t.Errorf(comment.Number, "%s may be a comment, or an edge at the vertex %s; remove the line, or put the name in quotes", textfile.Quote(comment.Text), textfile.Quote(pair[0].Text))
		case t.find(pair[1].Text) >= 0 && !strings.ContainsAny(comment.Text[1:2], " \t"):
			t.Notef("Line %d of %s, %s, was taken for a comment; put quotes round a name that begins so.", comment.Number, t.Name, textfile.Quote(comment.Text))
		}
	}
	return nil
}

// mayBeCounts reports whether the first pair would fit the rest as its order and its size.
func (t *table) mayBeCounts() bool {
	order, isOrder := plainNumber(t.vertices[t.edges[0][0]].Text)
	size, isSize := plainNumber(t.vertices[t.edges[0][1]].Text)
	rest := t.edges[1:]
	if !isOrder || !isSize || size == 0 || size != len(rest) && 2*size != len(rest) {
		return false
	}
	used, count := make([]bool, len(t.vertices)), 0
	for _, e := range rest {
		for _, v := range e {
			if number, plain := plainNumber(t.vertices[v].Text); plain && number > order {
				return false
			}
			if !used[v] {
				used[v] = true
				count++
			}
		}
	}
	return count <= order && (size == len(rest) || listsBothWays(rest))
}

// listsBothWays reports whether the reverse of each edge is listed too.
func listsBothWays(edges [][2]int) bool {
	_, unanswered := firstUnanswered(edges)
	return unanswered == 0
}

// columnLetters are first rows that may name the columns, though they are not words.
var columnLetters = lazy.Regexp(`^(?i:u v|v u|x y|i j|\pL+1 \pL+2)$`)

// mayBeHeading reports whether the first row of a table of names may be a title or a header.
func (t *table) mayBeHeading() bool {
	first := t.edges[0]
	touches := func(e [2]int) bool { return slices.Contains(first[:], e[0]) || slices.Contains(first[:], e[1]) }
	if t.numeric || len(t.edges) == 1 || slices.ContainsFunc(t.edges[1:], touches) {
		return false
	}
	u, v := t.vertices[first[0]].Text, t.vertices[first[1]].Text
	stem := strings.TrimRight(u, "1")
	isSibling := func(name vertex) bool {
		return stem != u && strings.HasPrefix(name.Text, stem) && name.Text != u && name.Text != v
	}
	isFamily := slices.ContainsFunc(t.vertices, isSibling) // as v1 and v2 are, among v3 and v4
	isWord := func(name vertex) bool { return textfile.IsTitle(name.Text) }
	return columnLetters().MatchString(u+" "+v) && !isFamily || slices.ContainsFunc(t.vertices, isWord)
}

// commaBetweenTuples is how the items of a list are parted, and not the ends of an edge.
var commaBetweenTuples = lazy.Regexp(`[)\]}], [(\[{]`)

// mayBeTwoEdges reports whether a row is like (1, 2) (3, 4), with nothing after it.
func (t *table) mayBeTwoEdges(row line) bool {
	pair, attributes := t.endsOf(row)
	isOther := func(cell textfile.Cell) bool {
		return cell.Quoted || !opensBracket(cell.Text) || strings.Count(cell.Text, ",") != 1
	}
	return len(pair) == 2 && attributes == "" && !slices.ContainsFunc(pair, isOther)
}
