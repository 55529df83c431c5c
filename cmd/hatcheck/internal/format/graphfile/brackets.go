package graphfile

import (
	"slices"
	"strings"

	"hatcheck/internal/lazy"
	"hatcheck/internal/textfile"
)

// listLabel is the "E =" before a list.
var listLabel = lazy.Regexp(`^\$?\pL[\pL\d_ ]*(?:\(\pL\))?\s*(?::=|=|:)\s*(\$?(?:\\left)?\\?[\[{(])`)

func withoutLabel(text string) string {
	if found := listLabel().FindStringSubmatchIndex(start(text)); found != nil {
		return text[found[2]:]
	}
	return text
}

// bracketsBeginAt finds the row on which a list in brackets begins, or gives −1. A row of two
// tuples, such as (0, 0) (0, 1), begins a table.
func bracketsBeginAt(rows []line) int {
	for i, row := range rows[:min(len(rows), headerRows)] {
		text := withoutLabel(row.Text)
		switch {
		case text != row.Text && len(rows) > 1 && isAdjacency(rows):
			return -1
		case text != row.Text, strings.HasPrefix(strings.TrimLeft(text, "$"), `\{`):
			return i
		case opensBracket(text) && !isRowOfTuples(text) && !adjacencyRow().MatchString(start(text)):
			return i
		case strings.HasPrefix(text, `{"`), strings.HasPrefix(text, "{") && strings.Contains(start(text), ": ["):
			return i
		}
		if h, _ := headerIn(row); h != nil || !isTitle(text) {
			return -1
		}
	}
	return -1
}

func isRowOfTuples(text string) bool {
	unbalanced := func(cell textfile.Cell) bool {
		count := func(brackets string) (n int) {
			for _, bracket := range brackets {
				n += strings.Count(cell.Text, string(bracket))
			}
			return n
		}
		return count("([{") != count(")]}")
	}
	return !strings.HasSuffix(text, ",") && slices.ContainsFunc(delimiters, func(delimiter string) bool {
		pair, _ := ends(cellsOf(nil, start(text), delimiter))
		return len(pair) == 2 && !slices.ContainsFunc(pair, unbalanced)
	})
}

// spaceBetweenTuples is how the ends of an edge are parted, and seldom the items of a list.
var spaceBetweenTuples = lazy.Regexp(`[)\]}]\s+[(\[{]`)

func readBrackets(b *builder, rows []line) error {
	first := bracketsBeginAt(rows)
	if err := b.skipTitles(rows[:first], "a list in brackets"); err != nil {
		return err
	}
	rows = rows[first:]
	if list := withoutLabel(rows[0].Text); list != rows[0].Text {
		b.Skip(rows[0].Number, strings.TrimSuffix(rows[0].Text, list))
		rows[0].Text = list
	}
	if ends, comma := strings.CutSuffix(rows[0].Text, ","); comma && isRowOfTuples(ends) && spaceBetweenTuples().MatchString(ends) {
		return b.twoEdgesOrOne(rows[0])
	}
	scanner := itemScanner{File: b.File, rows: rows}
	items, err := scanner.list(0, 0)
	if err != nil {
		return err
	}
	if len(items) > 1 || isEdgeObject(&items[0]) {
		return b.readEdges(items)
	}
	switch only := &items[0]; {
	case only.isDictionary():
		return b.readDictionary(only)
	case slices.ContainsFunc(only.items, func(it item) bool { return it.isList() || linkIn(it.name) != "" }):
		return b.readEdges(only.items)
	}
	return b.readEdges(items)
}

// linkIn is the dash or arrow in a name such as 1 <-> 2, or empty.
func linkIn(name textfile.Cell) string {
	for _, link := range []string{"<->", "->", "--", "↔", "→", "–", "-"} {
		if !name.Quoted && strings.Index(name.Text, link) > 0 {
			return link
		}
	}
	return ""
}

func isEdgeObject(it *item) bool {
	named := 0
	for _, field := range it.items {
		if field.key != nil && !field.isList() && endColumn().MatchString(field.key.name.Text) {
			named++
		}
	}
	return named == 2
}

func (b *builder) readEdges(items []item) error {
	var arrows, attributes bool
	for i := range items {
		it := &items[i]
		pair, dropped, err := b.endsOfItem(it)
		if err != nil {
			return err
		}
		if len(pair) != 2 {
			return b.Errorf(it.line, "%s is not an edge, which is two vertices, as in [(1, 2), (2, 3)]; weights and matrices are not read", textfile.Quote(it.cell().Text))
		}
		if err := b.edge(it.line, pair[0], pair[1]); err != nil {
			return err
		}
		arrows = arrows || !it.isList() && hasArrow(it.name.Text)
		attributes = attributes || dropped
	}
	if arrows {
		b.Notef("The arrows of %s were read as undirected edges.", b.Name)
	}
	if attributes {
		b.Notef("The attributes of the edges of %s were dropped; every edge counts alike.", b.Name)
	}
	return nil
}

// endsOfItem reads (1, 2), (1 2), 1-2, {"source": 1, "target": 2}, or a pair with attributes.
func (b *builder) endsOfItem(it *item) (pair []textfile.Cell, dropped bool, err error) {
	fields := it.items
	switch {
	case !it.isList() && linkIn(it.name) != "":
		return textfile.Cells(nil, it.name.Text, linkIn(it.name)), false, nil
	case it.isDictionary() && !isEdgeObject(it):
		return nil, false, nil
	case len(fields) == 1 && !fields[0].isList() && !fields[0].name.Quoted:
		return textfile.Cells(nil, fields[0].name.Text, textfile.Spaces), false, nil
	case len(fields) == 3 && fields[2].key == nil && (fields[2].name.Text == "None" || fields[2].opening == '{' && (len(fields[2].items) == 0 || fields[2].isDictionary())):
		fields = append(fields[:2:2], fields[2].items...) // as Sage and networkx list them
	}
	for i := range fields {
		field := &fields[i]
		if field.key == nil || it.isDictionary() && endColumn().MatchString(field.key.name.Text) {
			pair = append(pair, field.cell())
			continue
		}
		dropped = true
		if err := b.checkAttribute(field.line, field.key.name.Text, field.name.Text); err != nil {
			return nil, false, err
		}
	}
	return pair, dropped, nil
}

// readDictionary reads an object with a list of edges, or else each vertex's list of neighbours.
func (b *builder) readDictionary(object *item) error {
	keyOf := func(field *item) string { return strings.ToLower(field.key.name.Text) }
	isEdges := func(field item) bool {
		isPairs := len(field.items) > 0 && field.items[0].isList() && !field.key.isList()
		return slices.Contains([]string{"edges", "links"}, keyOf(&field)) || isPairs && len(object.items) == 1
	}
	if !slices.ContainsFunc(object.items, isEdges) {
		return b.readNeighbours(object)
	}
	var vertices *item
	for i := range object.items {
		var err error
		switch field := &object.items[i]; {
		case isEdges(*field) && field.isList() && len(b.edges) == 0:
			err = b.readEdges(field.items)
		case field.isList() && (keyOf(field) == "nodes" || keyOf(field) == "vertices"):
			vertices = field
			err = b.readVertices(field.items)
		case field.opening == '[' && len(field.items) > 0:
			err = b.Errorf(field.line, "the list %s is not read; keep only edges and vertices", textfile.Quote(keyOf(field)))
		case keyOf(field) == "directed":
			err = b.checkAttribute(field.line, keyOf(field), field.name.Text)
		default:
			b.skipTitle(line{Number: field.line, Text: field.key.name.Text + ": " + field.cell().Text})
		}
		if err != nil {
			return err
		}
	}
	if vertices != nil && len(b.vertices) > len(vertices.items) {
		return b.Errorf(vertices.line, "the edges have vertices that are not in this list; call them by the same names in both")
	}
	return nil
}

// readVertices reads names, or objects that have an id.
func (b *builder) readVertices(items []item) error {
	for _, it := range items {
		if it.isDictionary() {
			id := slices.IndexFunc(it.items, func(field item) bool { return field.key.name.Text == "id" })
			if id < 0 {
				return b.Errorf(it.line, "this vertex has no id; give it the one that the edges use")
			}
			it = it.items[id]
		}
		if _, err := b.vertex(it.line, it.cell()); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) readNeighbours(object *item) error {
	// Such as {"source": [1, 2], "target": [2, 3]}, which is a table by columns.
	if first := object.items[0]; len(first.key.name.Text) > 1 && endColumn().MatchString(first.key.name.Text) {
		return b.Errorf(first.line, "%s may be a vertex, or a column of a table; list the edges as pairs", textfile.Quote(first.key.name.Text))
	}
	lists := adjacency{builder: b}
	for _, field := range object.items {
		if !field.isList() {
			return b.Errorf(field.line, "%s is not a list of neighbours; call a list of edges \"edges\"", textfile.Quote(field.name.Text))
		}
		neighbours := make([]textfile.Cell, len(field.items))
		for i, neighbour := range field.items {
			if neighbour.key != nil { // as in {0: {1: {}}}, with the attributes of the edge
				neighbour = *neighbour.key
			}
			neighbours[i] = neighbour.cell()
		}
		if err := lists.add(field.line, field.key.cell(), neighbours); err != nil {
			return err
		}
	}
	return lists.finish()
}
