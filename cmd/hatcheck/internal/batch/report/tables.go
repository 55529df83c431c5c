package report

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/picture"
)

// A place is where a question stands in the tables.
type place struct {
	title string
	// corner names the rows and columns; it is empty for a plain list, in which they only sort.
	corner      string
	row, column int
}

func placeOf(q claim.Question) place {
	switch q := q.(type) {
	case claim.Perfect:
		return place{"Perfect pairs", "n \\ k", q.N, q.K}
	case claim.Dominate:
		if q.AtMost == nil {
			return place{"Smallest k-dominating sets of the n-cube", "n \\ k", q.N, q.K}
		}
		return place{"Dominating sets of a given size", "", q.N, q.K}
	case claim.DominateGraph:
		return place{"Dominating sets of graphs", "", q.Graph.Order, q.K}
	case claim.Hats:
		return place{fmt.Sprintf("Best chances with %d hat colours", q.Colors), "n \\ k", q.N, q.K}
	case claim.Partition:
		return place{"Regular partitions", "", q.N, q.D1}
	case claim.Coins:
		return place{fmt.Sprintf("Coins proved genuine (weighings: %d)", q.Weighings), "coins \\ fakes", q.N, q.Fakes}
	case claim.Baron:
		return place{"The Baron's weighings", "", q.N, 0}
	case claim.Rooms:
		return place{"Rooms", "", q.N, q.K}
	case claim.Lowest:
		return place{"Lowest unique number", "", q.N, 0}
	case claim.Couples:
		return place{"Couples", "", q.P, 0}
	case claim.Pairing:
		return place{"Pairing strategies", "", q.M, len(q.Directions)}
	case claim.Rainbow, claim.RainbowCounterexample:
		return place{title: "Rainbow matchings"}
	}
	return place{title: "Models"}
}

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
		if len(tables) == 0 || tables[len(tables)-1].Title != e.table.title {
			tables = append(tables, &Table{Title: e.table.title, Corner: e.table.corner})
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
		columns[e.table.column] = true
	}
	t.Columns = slices.Sorted(maps.Keys(columns))
	for _, e := range t.Entries {
		if len(t.Rows) == 0 || t.Rows[len(t.Rows)-1].Head != e.table.row {
			t.Rows = append(t.Rows, Row{e.table.row, make([][]*Entry, len(t.Columns))})
		}
		column, _ := slices.BinarySearch(t.Columns, e.table.column)
		cells := t.Rows[len(t.Rows)-1].Cells
		cells[column] = append(cells[column], e)
	}
}

// verdict is the answer in a few characters.
func verdict(c *claim.Certificate) string {
	bound := func(b *big.Int) string {
		if hats, ok := c.Question.(claim.Hats); ok {
			return picture.Shorten(new(big.Rat).SetFrac(b, hats.Placements()).String(), 24)
		}
		return picture.Shorten(b.String(), 24)
	}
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
	text, input := "hatcheck "+c.Question.String(), ""
	switch q := c.Question.(type) {
	case claim.Model, claim.DominateGraph:
		return ""
	case claim.Rainbow:
		for i := 0; i < len(q.Cycles) && len(input) <= longestCommand; i++ {
			input += strings.Trim(fmt.Sprint(q.Cycles[i]), "[]") + `\n`
		}
		text = "printf -- '" + input + "' | hatcheck rainbow -"
	}
	if len(text) > longestCommand {
		return ""
	}
	if evidence == claim.ByProof && !c.Refutation.IsZero() { // or a theorem might answer first
		text += " --no-theorems"
	}
	return text
}

const longestCommand = 4000

// shellWord quotes a file's name, so that pasting a command runs nothing else.
func shellWord(name string) string {
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	if strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789./_-") == "" {
		return name
	}
	return "'" + strings.ReplaceAll(picture.Shorten(name, 5000), "'", `'\''`) + "'"
}
