package picture

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
)

// A grid is a table of short texts, which suits the terminal and the page alike.
type grid struct {
	// heads hold the lines above the columns, and sides the text before each row.
	heads [][]string
	sides []string
	cells [][]tile
}

// A tile is a cell of a grid.
type tile struct {
	text string
	fill drawing.Colour
	// typed, if set, stands for the tile in the terminal.
	typed string
}

// member is the tile of something that is in a set or not.
func member(in bool) tile {
	if in {
		return tile{fill: hueOf(0).strong, typed: "#"}
	}
	return tile{typed: "."}
}

func newGrid(rows, columns int, side, head func(int) string, cell func(row, column int) tile) grid {
	g := grid{heads: make([][]string, 1), cells: make([][]tile, rows)}
	for row := range rows {
		g.sides = append(g.sides, side(row))
		for column := range columns {
			g.cells[row] = append(g.cells[row], cell(row, column))
		}
	}
	for column := range columns {
		g.heads[0] = append(g.heads[0], head(column))
	}
	return g
}

func numeral(i int) string { return fmt.Sprint(i) }

func widest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, utf8.RuneCountInString(text))
	}
	return width
}

func (p *Picture) grid(g grid) {
	p.Text = append(p.Text, g.lines()...)
	g.draw(&p.Drawing)
}

func (g grid) lines() []string {
	rows := slices.Clone(g.heads)
	for _, tiles := range g.cells {
		texts := make([]string, len(tiles))
		for i, t := range tiles {
			if texts[i] = t.typed; t.typed == "" {
				texts[i] = t.text
			}
		}
		rows = append(rows, texts)
	}
	sides := append(make([]string, len(g.heads)), g.sides...)
	width, lines := widest(slices.Concat(rows...)), make([]string, len(rows))
	for i, row := range rows {
		lines[i] = fmt.Sprintf("%*s ", widest(sides), sides[i])
		for _, text := range row {
			lines[i] += fmt.Sprintf(" %*s", width, text)
		}
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

// draw puts the top left cell at the origin, and gives the size of a cell.
func (g grid) draw(d *drawing.Drawing) (width, height float64) {
	rows, columns := float64(len(g.cells)), float64(len(g.cells[0]))
	height = min(28, max(15, 480/max(rows, columns)))
	width, faint := height, drawing.Font{Size: 11, Anchor: drawing.Centre, Colour: drawing.Grey}
	for _, t := range slices.Concat(g.cells...) {
		width = max(width, label.Width(t.text)+4)
	}
	for _, head := range slices.Concat(g.heads...) {
		width = max(width, faint.Width(head)+4)
	}
	for row, tiles := range g.cells {
		for column, t := range tiles {
			corner := drawing.At(float64(column)*width, float64(row)*height)
			if t.fill != "" {
				d.Box(corner, width, height, drawing.Style{Fill: t.fill})
			}
			if t.text != "" {
				d.Text(corner.Plus(width/2, height/2), t.text, label)
			}
		}
	}
	rule(d, len(g.cells[0]), len(g.cells), width, height)
	for line, heads := range g.heads {
		for column, head := range heads {
			d.Text(drawing.At((float64(column)+0.5)*width, 2-12*float64(len(g.heads)-line)), head, faint)
		}
	}
	faint.Anchor = drawing.Right
	for row, side := range g.sides {
		d.Text(drawing.At(-6, (float64(row)+0.5)*height), side, faint)
	}
	return width, height
}

// rule draws the lines between cells, from the origin.
func rule(d *drawing.Drawing, columns, rows int, width, height float64) {
	for i := range columns + 1 {
		d.Line(drawing.At(float64(i)*width, 0), drawing.At(float64(i)*width, float64(rows)*height), drawing.Rule, 1)
	}
	for i := range rows + 1 {
		d.Line(drawing.At(0, float64(i)*height), drawing.At(float64(columns)*width, float64(i)*height), drawing.Rule, 1)
	}
}

// views shows what each player does on each sight of the others.
func (p *Picture) views(q claim.Hats, table [][]int, entry string) {
	shown := min(len(table[0]), 27)
	seen := func(view int) string { return answer.SeenHats(claim.Rooms{N: q.N, K: q.Colors}, view) }
	p.grid(newGrid(shown, q.N, seen, func(i int) string { return numeral(i + 1) }, func(view, player int) tile {
		if choice := table[player][view]; choice != claim.Pass {
			return tile{text: numeral(choice), fill: hueOf(choice).pale}
		}
		return tile{text: "-"}
	}))
	p.Solution = nil
	p.say("A column is a player, a row is the colours of the others in order, and the entry is %s.", entry)
	if shown < len(table[0]) {
		p.say("Only the first %d of the %d rows are shown.", shown, len(table[0]))
	}
}

func (p *Picture) roomRule(q claim.Rooms, rule claim.RoomRule) {
	if rule != claim.RoomOfSum {
		return
	}
	shown := min(q.K, 12)
	p.grid(newGrid(shown, shown, func(sum int) string { return fmt.Sprint("S = ", sum) }, numeral, func(sum, colour int) tile {
		room := (sum - colour + q.K) % q.K
		return tile{text: numeral(room), fill: hueOf(room).pale}
	}))
	p.say("Each logician goes to the sum of the colours seen, modulo %d. A row is the sum S of all the hats, a column is a logician's own colour, and the entry is the room: no row repeats one.", q.K)
	if shown < q.K {
		p.say("Only the first %d rows and columns are shown.", shown)
	}
}

func (p *Picture) assignment(x claim.Assignment) {
	const columns = 20
	shown := min(len(x), 25*columns)
	if shown == 0 {
		return
	}
	p.grid(newGrid((shown+columns-1)/columns, min(shown, columns), func(row int) string { return numeral(row * columns) },
		func(i int) string { return numeral(i + 1) }, func(row, column int) tile {
			if i := row*columns + column; i < shown {
				return member(x[i])
			}
			return tile{fill: drawing.Rule}
		}))
	const place = " A variable's number is that of its row plus that of its column."
	p.sayApart("The dark cells are the variables that are 1."+place, "# marks the variables that are 1."+place)
	if shown < len(x) {
		p.say("Only the first %d of the %d variables are shown.", shown, len(x))
	}
}
