package graphfile

import (
	"fmt"
	"slices"
	"strings"

	"hatcheck/internal/lazy"
	"hatcheck/internal/textfile"
)

// delimiters may part the cells of a table. The one that fits most rows is taken, and of equals the first.
var delimiters = []string{"\t", ";", ",", "|", "&", "<->", "->", "--", "↔", "→", "—", "–", " - ", textfile.Spaces, "-"}

// A table has one edge on each row, or pairs of numbers.
type table struct {
	*builder
	delimiter string
	// header is nil unless a row names the columns.
	header *header
	// numeric says that most rows are pairs of numbers. Words above and below those are titles.
	numeric bool
	// manyToARow says that some row lists three edges or more, so that two pairs are two edges.
	manyToARow bool
	// marked says that some row begins with the e of DIMACS.
	marked bool
	// arrow and attribute are the first lines with "->", and with a dictionary that is not empty.
	arrow, attribute int

	buffer []textfile.Cell
}

func readTable(b *builder, rows []line) error {
	t := &table{builder: b}
	rows, err := t.findHeader(rows)
	if err != nil {
		return err
	}
	t.survey(rows)
	rows = t.withoutTitles(rows)
	for _, row := range rows {
		if err := t.readRow(row); err != nil {
			return err
		}
	}
	if t.arrow > 0 {
		t.Notef("The arrows of %s, from line %d on, were read as undirected edges.", t.Name, t.arrow)
	}
	if t.attribute > 0 {
		t.Notef("The attributes of the edges of %s, as on line %d, were dropped; every edge counts alike.", t.Name, t.attribute)
	}
	return t.checkDoubts(rows)
}

// cells are valid until the next call.
func (t *table) cells(text string) []textfile.Cell {
	t.buffer = cellsOf(t.buffer[:0], text, t.delimiter)
	return t.buffer
}

var endOfTeXRow = lazy.Regexp(`\s*\\\\\s*(\\hline)?$`)

// cellsOf leaves out the mark that ends a row, and any empty cells before it.
func cellsOf(buffer []textfile.Cell, text, delimiter string) []textfile.Cell {
	if delimiter == "&" {
		text = endOfTeXRow().ReplaceAllString(text, "")
	}
	cells := textfile.Cells(buffer, strings.TrimRight(text, ",;"), delimiter)
	for len(cells) > 0 && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// ends picks the two vertices from a row without a header. Empty columns may come before them,
// and networkx's dictionary of attributes after.
func ends(cells []textfile.Cell) (pair []textfile.Cell, attributes string) {
	for len(cells) > 2 && cells[0].Text == "" {
		cells = cells[1:]
	}
	if len(cells) == 3 && (cells[2].Text == "{}" || strings.HasPrefix(cells[2].Text, "{") && strings.Contains(cells[2].Text, ":")) {
		return cells[:2], cells[2].Text
	}
	return cells, ""
}

// survey settles the layout from the first rows.
func (t *table) survey(rows []line) {
	rows = sample(rows)
	if t.header == nil {
		best := 0
		t.delimiter = textfile.Spaces
		for _, delimiter := range delimiters {
			fitting := 0
			for _, row := range rows {
				if pair, _ := ends(cellsOf(nil, start(row.Text), delimiter)); len(pair) == 2 {
					fitting++
				}
			}
			if fitting > best {
				best, t.delimiter = fitting, delimiter
			}
		}
	}
	numeric, named := 0, 0
	for _, row := range rows {
		var pairs [][2]string
		if t.header == nil {
			pairs = numberPairs(row.Text)
		}
		t.manyToARow = t.manyToARow || len(pairs) > 2
		switch pair, _ := t.endsOf(row); {
		case len(pairs) > 0, len(pair) == 2 && isNumber(pair[0]) && isNumber(pair[1]):
			numeric++
		case len(pair) == 2:
			named++
		}
	}
	t.numeric = numeric > 0 && numeric >= named
}

func isNumber(cell textfile.Cell) bool { return textfile.Integers.Datum(cell.Text) }

// endsOf gives the cells that should be the two vertices of a row.
func (t *table) endsOf(row line) (pair []textfile.Cell, attributes string) {
	cells := t.cells(row.Text)
	if t.header != nil && len(t.header.names) > 2 {
		return t.header.ends(cells, t.delimiter), ""
	}
	return ends(cells)
}

// captions begin a title or a footer of two cells, such as "Table 1" or "Total,12".
var captions = []string{"graph", "table", "figure", "fig.", "example", "sheet", "page", "total", "sum", "count", "edges", "c"}

// withoutTitles drops the titles and footers round rows of numbers, and a total below any rows.
// checkDoubts refuses one that turns out to name a vertex.
func (t *table) withoutTitles(rows []line) []line {
	isCaption := func(row line) bool {
		cells := cellsOf(nil, row.Text, t.delimiter)
		return len(cells) > 0 && !cells[0].Quoted && slices.Contains(captions, strings.ToLower(strings.TrimSuffix(cells[0].Text, ":")))
	}
	isProse := func(row line) bool {
		pair, _ := t.endsOf(row)
		switch {
		case numberPairs(row.Text) != nil, slices.ContainsFunc(pair, func(c textfile.Cell) bool { return c.Quoted }) && t.header != nil:
			return false
		case len(pair) == 2 && slices.ContainsFunc(pair, isNumber):
			return isCaption(row) && pair[0].Text != "c" || statedOrder().MatchString(row.Text)
		}
		return len(pair) == 2 || isTitle(row.Text) || !strings.ContainsAny(row.Text, "0123456789")
	}
	for t.numeric && t.header == nil && len(rows) > 0 && isProse(rows[0]) {
		t.skipTitle(rows[0])
		rows = rows[1:]
	}
	for len(rows) > 1 {
		last := rows[len(rows)-1]
		pair, _ := t.endsOf(last)
		isPair := len(pair) == 2
		isTotal := isPair && total().MatchString(last.Text)
		isFooter := t.numeric && isProse(last) && (!isPair || isCaption(last))
		if !isTotal && !isFooter {
			break
		}
		t.skipTitle(last)
		rows = rows[:len(rows)-1]
	}
	return rows
}

var total = lazy.Regexp(`^"?(?i:total|sum|count)\W+\d+"?$`)

func (t *table) readRow(row line) error {
	plain := t.numeric && (t.header == nil || len(t.header.names) == 2)
	if u, v, ok := digitPair(row.Text); ok && plain {
		return t.edge(row.Number, textfile.Cell{Text: u}, textfile.Cell{Text: v})
	}
	if t.header != nil && row.Text == t.header.Text { // as when two files have been joined
		t.Skip(row.Number, row.Text)
		return nil
	}
	if t.arrow == 0 && (plain || t.delimiter == "->" || t.delimiter == "→") && hasArrow(row.Text) {
		t.arrow = row.Number
	}
	pair, attributes := t.endsOf(row)
	if plain && (len(pair) != 2 || !isNumber(pair[0]) || !isNumber(pair[1])) {
		if read, err := t.readNumbers(row); read {
			return err
		}
		pair, attributes = t.endsOf(row)
	}
	if len(pair) != 2 {
		return t.notAnEdge(row, len(pair))
	}
	if len(attributes) > len("{}") && t.attribute == 0 {
		t.attribute = row.Number
	}
	for _, end := range pair {
		if t.delimiter == textfile.Spaces && !end.Quoted && strings.Trim(end.Text, ",;") != end.Text {
			return t.Errorf(row.Number, "%s has another separator than the spaces of the other lines; use one throughout", textfile.Quote(row.Text))
		}
	}
	if err := t.edge(row.Number, pair[0], pair[1]); err != nil || t.header == nil {
		return err
	}
	return t.checkDropped(row)
}

func hasArrow(text string) bool {
	return strings.Contains(text, "->") && !strings.Contains(text, "<->") || strings.Contains(text, "→")
}

// readNumbers reads a row of a numeric table that is not simply two cells, if it can.
func (t *table) readNumbers(row line) (read bool, err error) {
	pairs := numberPairs(row.Text)
	switch {
	case pairs == nil && (row.Text == "c" || strings.HasPrefix(row.Text, "c ")) && (t.marked || len(strings.Fields(row.Text)) != 2):
		t.Skip(row.Number, row.Text) // a comment of DIMACS
		return true, nil
	case pairs == nil, len(pairs) > 1 && t.header != nil:
		return false, nil
	case len(pairs) == 2 && !t.manyToARow:
		return true, t.Errorf(row.Number, "%s may be two edges, or one edge between two names; put each edge on a line of its own, and such names in quotes", textfile.Quote(row.Text))
	}
	t.marked = t.marked || row.Text[0] == 'e'
	for _, pair := range pairs {
		if err := t.edge(row.Number, textfile.Cell{Text: pair[0]}, textfile.Cell{Text: pair[1]}); err != nil {
			return true, err
		}
	}
	return true, nil
}

func (t *table) notAnEdge(row line, cells int) error {
	remedy := "put quotes round a name with spaces, a colon after the first vertex of an adjacency list, and the header source,target,weight above more columns"
	switch {
	case t.header != nil:
		remedy = fmt.Sprintf("it must fill the columns of line %d, with quotes round a name that holds the separator", t.header.Number)
	case cells < 2:
		remedy = isolatedRemedy
	}
	return t.Errorf(row.Number, "%s is not an edge, which is two vertices; %s; if the line is not data, begin it with #", textfile.Quote(row.Text), remedy)
}
