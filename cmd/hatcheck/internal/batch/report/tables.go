package report

import (
	"maps"
	"math/big"
	"slices"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/picture"
	"hatcheck/cmd/hatcheck/internal/question"
)

// A Table is a grid by two sizes or, if it has no Corner, a list of its Entries.
type Table struct {
	Title, Corner string
	Entries       []*Entry
	Columns       []int
	Rows          []Row
}

// A Row holds, for each column, all the certificates for that question.
type Row struct {
	Head  int
	Cells [][]*Entry
}

// Tables sorts the entries into tables.
func (p *Page) Tables() (tables []*Table) {
	for _, e := range p.Entries {
		if len(tables) == 0 || tables[len(tables)-1].Title != e.table.Title {
			tables = append(tables, &Table{Title: e.table.Title, Corner: e.table.Corner})
		}
		t := tables[len(tables)-1]
		t.Entries = append(t.Entries, e)
	}
	for _, t := range tables {
		if t.Corner != "" {
			t.fill()
		}
	}
	return tables
}

func (t *Table) fill() {
	columns := map[int]bool{}
	for _, e := range t.Entries {
		columns[e.table.Column] = true
	}
	t.Columns = slices.Sorted(maps.Keys(columns))
	for _, e := range t.Entries {
		if len(t.Rows) == 0 || t.Rows[len(t.Rows)-1].Head != e.table.Row {
			t.Rows = append(t.Rows, Row{e.table.Row, make([][]*Entry, len(t.Columns))})
		}
		column, _ := slices.BinarySearch(t.Columns, e.table.Column)
		cells := t.Rows[len(t.Rows)-1].Cells
		cells[column] = append(cells[column], e)
	}
}

// verdict is the answer in a few characters.
func verdict(c *claim.Certificate) string {
	bound := func(b *big.Int) string { return picture.Shorten(question.Of(c.Question).Bound(b), 24) }
	switch {
	case c.Question.Goal().Target != nil || c.Lower == nil && c.Upper == nil:
		return string(c.Answer)
	case c.Answer == claim.Optimal:
		return bound(c.Lower)
	case c.Upper == nil:
		return "≥ " + bound(c.Lower)
	case c.Lower == nil:
		return "≤ " + bound(c.Upper)
	}
	return bound(c.Lower) + " to " + bound(c.Upper)
}

// command asks a certificate's question again. It is empty if that takes a file, or is too long to paste.
func command(c *claim.Certificate, evidence claim.Evidence) string {
	text := question.Of(c.Question).CommandLine()
	if text != "" && evidence == claim.ByProof && !c.Refutation.IsZero() { // or a theorem might answer first
		text += " --no-theorems"
	}
	return text
}
