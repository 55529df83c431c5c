package picture

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"hatcheck/cmd/hatcheck/internal/format/drawing"
)

// A Grid is a table of short texts, which suits the terminal and the page alike.
type Grid struct {
	// heads hold the lines above the columns, and sides the text before each row.
	heads [][]string
	sides []string
	cells [][]Tile
}

// A Tile is a cell of a grid.
type Tile struct {
	Text string
	Fill drawing.Colour
	// Typed, if set, stands for the tile in the terminal.
	Typed string
}

// Member is the tile of something that is in a set or not.
func Member(in bool) Tile {
	if in {
		return Tile{Fill: HueOf(0).Strong, Typed: "#"}
	}
	return Tile{Typed: "."}
}

// NewGrid asks for the label of each row and column, and for each tile.
func NewGrid(rows, columns int, side, head func(int) string, cell func(row, column int) Tile) Grid {
	g := Grid{heads: make([][]string, 1), cells: make([][]Tile, rows)}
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

func widest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, utf8.RuneCountInString(text))
	}
	return width
}

// Grid adds a grid to both pictures.
func (p *Picture) Grid(g Grid) {
	p.Text = append(p.Text, g.Lines()...)
	g.Draw(&p.Drawing)
}

// Lines sets the grid out for a terminal.
func (g Grid) Lines() []string {
	rows := slices.Clone(g.heads)
	for _, tiles := range g.cells {
		texts := make([]string, len(tiles))
		for i, t := range tiles {
			if texts[i] = t.Typed; t.Typed == "" {
				texts[i] = t.Text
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

// Draw puts the top left cell at the origin, and gives the size of a cell.
func (g Grid) Draw(d *drawing.Drawing) (width, height float64) {
	rows, columns := float64(len(g.cells)), float64(len(g.cells[0]))
	height = min(28, max(15, 480/max(rows, columns)))
	width, faint := height, drawing.Font{Size: 11, Anchor: drawing.Centre, Colour: drawing.Grey}
	for _, t := range slices.Concat(g.cells...) {
		width = max(width, Label.Width(t.Text)+4)
	}
	for _, head := range slices.Concat(g.heads...) {
		width = max(width, faint.Width(head)+4)
	}
	for row, tiles := range g.cells {
		for column, t := range tiles {
			corner := drawing.At(float64(column)*width, float64(row)*height)
			if t.Fill != "" {
				d.Box(corner, width, height, drawing.Style{Fill: t.Fill})
			}
			if t.Text != "" {
				d.Text(corner.Plus(width/2, height/2), t.Text, Label)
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
