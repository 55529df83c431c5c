package graphfile

import (
	"slices"
	"strconv"
	"strings"

	"hatcheck/internal/lazy"
	"hatcheck/internal/textfile"
)

// headerRows is how far down a header may stand, below titles.
const headerRows = 10

// endColumn matches the name of a column that holds one end of each edge.
var endColumn = lazy.Regexp(`^(?i:(source|target|from|to|src|dst|dest|destination|tail|head|start|end)([ _]?(node|vertex))?([ _]?id)?|u|v|(node|vertex)[ _]?[12ab])$`)

// A header is a row that names the columns.
type header struct {
	line
	names []string
	// from and to are the columns of the two ends.
	from, to int
}

// headerIn reads a row as a header, under the first delimiter that makes it one.
func headerIn(row line) (h *header, delimiter string) {
	for _, delimiter := range delimiters {
		h := &header{line: row}
		var columns []int
		for i, cell := range cellsOf(nil, start(row.Text), delimiter) {
			h.names = append(h.names, cell.Text)
			if endColumn().MatchString(cell.Text) {
				columns = append(columns, i)
			}
		}
		// A sentence such as "Roads from town to town" is no header.
		isSentence := delimiter == textfile.Spaces && len(columns) >= 2 && (columns[0] > 1 || columns[1] != columns[0]+1)
		if len(columns) >= 2 && !isSentence {
			h.from, h.to = columns[0], columns[1]
			return h, delimiter
		}
	}
	return nil, ""
}

// findHeader gives the rows below the header, or all of them if there is none.
func (t *table) findHeader(rows []line) ([]line, error) {
	for i, row := range rows[:min(len(rows), headerRows)] {
		h, delimiter := headerIn(row)
		if h == nil {
			continue
		}
		switch used := h.usedAsVertex(rows, delimiter); {
		case used == nil:
		case i > 0 && !isTitle(rows[i-1].Text), len(h.names[h.from]) == 1:
			return rows, nil // an edge such as u v
		default:
			return nil, t.Errorf(row.Number, "%s may be a header, or an edge as line %d suggests; for a header choose other words, such as node1,node2, and for an edge put those above it",
				textfile.Quote(row.Text), used.Number)
		}
		t.header, t.delimiter = h, delimiter
		for _, title := range rows[:i] {
			if numberPairs(title.Text) != nil {
				return nil, t.Errorf(title.Number, "%s is an edge above the header on line %d; move it below, or begin it with #", textfile.Quote(title.Text), row.Number)
			}
			t.skipTitle(title)
		}
		t.Skip(row.Number, row.Text)
		t.noteDropped()
		return rows[i+1:], nil
	}
	return rows, nil
}

// usedAsVertex finds another row that has one of the two names of the header. For u and v, the
// letters round them count too.
func (h *header) usedAsVertex(rows []line, delimiter string) *line {
	names := []string{h.names[h.from], h.names[h.to]}
	if names[0] == "u" || names[0] == "v" {
		names = append(names, "t", "w", "x", "y", "z")
	}
	for i, row := range rows {
		mentions := func(name string) bool { return strings.Contains(row.Text, name) }
		if row.Text == h.Text || !slices.ContainsFunc(names, mentions) {
			continue
		}
		pair := h.ends(cellsOf(nil, row.Text, delimiter), delimiter)
		if slices.ContainsFunc(pair, func(cell textfile.Cell) bool { return slices.Contains(names, cell.Text) }) {
			return &rows[i]
		}
	}
	return nil
}

// ends picks the two vertices from a row, or gives nil if it does not fill the columns. Where spaces
// or tabs part the cells, an empty one would shift the rest unseen, so none may be missing.
func (h *header) ends(cells []textfile.Cell, delimiter string) []textfile.Cell {
	least := h.to + 1
	if strings.TrimSpace(delimiter) == "" {
		least = len(h.names)
	}
	if len(cells) < least || len(cells) > len(h.names) {
		return nil
	}
	return []textfile.Cell{cells[h.from], cells[h.to]}
}

func (t *table) noteDropped() {
	var dropped []string
	for i, name := range t.header.names {
		isBorder := i == 0 && name == "" && t.delimiter == "|"
		if i != t.header.from && i != t.header.to && !isBorder {
			dropped = append(dropped, textfile.Quote(name))
		}
	}
	if dropped != nil {
		t.Notef("Of the columns of %s, these were dropped: %s. Each row is an edge, and every edge counts alike.", t.Name, strings.Join(dropped, ", "))
	}
}

// checkDropped refuses a row whose other cells say that it is not simply an edge.
func (t *table) checkDropped(row line) error {
	if len(t.header.names) == 2 {
		return nil
	}
	for i, cell := range t.cells(row.Text) {
		if i == t.header.from || i == t.header.to {
			continue
		}
		if err := t.checkAttribute(row.Number, t.header.names[i], cell.Text); err != nil {
			return err
		}
	}
	return nil
}

// presenceColumns are those in which 0 may say that there is no edge.
var presenceColumns = []string{"weight", "value", "count", "freq", "edge", "adjacent", "connected", "present"}

// checkAttribute refuses an attribute of an edge or a graph that would change the graph if it were heeded.
func (b *builder) checkAttribute(line int, name, value string) error {
	name, value = strings.ToLower(name), strings.ToLower(value)
	number, err := strconv.ParseFloat(value, 64)
	isFalse := err == nil && number == 0 || value == "false" || value == "no"
	switch {
	case value == "directed", name == "directed" && !isFalse:
		return b.Errorf(line, "this is marked as directed; %s", directedRemedy)
	case isFalse && slices.Contains(presenceColumns, name):
		return b.Errorf(line, "the %s is %s, which may mean that there is no edge; remove the edge, or its %[1]s", name, value)
	}
	return nil
}
