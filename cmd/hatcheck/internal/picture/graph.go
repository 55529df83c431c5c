package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
)

const (
	// MostVerticesDrawn keeps a graph's matrix within a terminal.
	MostVerticesDrawn = 24
	// longestName keeps two names and the graph between them within a page.
	longestName = 28
	// widestOnRing is the widest name, in pixels, that clears its neighbours at the top of a full ring.
	widestOnRing = 36
	vertexRadius = 8
)

// Graph draws a graph, and marks a set of its vertices, which may be nil.
func (p *Picture) Graph(g claim.Graph, set claim.Subset) {
	names, fills := make([]string, min(g.Order, MostVerticesDrawn)), []drawing.Colour{}
	for v := range names {
		names[v] = shortenName(g.Name(v))
		fills = append(fills, cmp.Or(Member(slices.Contains(set, v)).Fill, drawing.Paper))
	}
	var edges [][2]int
	for _, e := range g.Edges {
		if max(e[0], e[1]) < len(names) {
			edges = append(edges, e)
		}
	}
	if slices.ContainsFunc(names, func(name string) bool { return Label.Width(name) > widestOnRing }) {
		drawInRows(&p.Drawing, names, fills, edges)
	} else {
		drawOnRing(&p.Drawing, names, fills, edges)
	}
	p.Text = append(p.Text, neighbourLists(names, set, edges)...)
	if set != nil {
		p.SayApart("The dark vertices are in the set.", "Each vertex is followed by its neighbours, and those of the set are in brackets.")
	} else {
		p.SayApart("This is the graph of the question.", "Each vertex is followed by its neighbours.")
	}
	p.SayInduced(len(names), g.Order)
}

// shortenName cuts the middle out of a long name, since names often differ only at their ends.
func shortenName(name string) string {
	const half = longestName/2 - 1
	if runes := []rune(name); len(runes) > longestName {
		name = string(runes[:half]) + "…" + string(runes[len(runes)-half:])
	}
	return drawing.Printable(name)
}

func drawOnRing(d *drawing.Drawing, names []string, fills []drawing.Colour, edges [][2]int) {
	const pull = 0.1 // keeps a chord clear of the vertices that it passes
	ring := Ring{Radius: min(170, 40+12*float64(len(names))), Places: len(names)}
	for _, e := range edges {
		ring.Chord(d, e[0], e[1], pull, drawing.Grey, 1)
	}
	for v, name := range names {
		ring.Vertex(d, v, name, vertexRadius, fills[v])
	}
}

// drawInRows goes clockwise round an ellipse in equal vertical steps, so that each name has a line to itself.
func drawInRows(d *drawing.Drawing, names []string, fills []drawing.Colour, edges [][2]int) {
	const pitch, halfWidth, pull = 30, 90, 0.3
	rows := (len(names) + 1) / 2
	halfHeight := pitch * float64(rows) / 2
	at := make([]drawing.Point, len(names))
	for v := range at {
		y := pitch*(float64(v%rows)+0.5) - halfHeight
		x := halfWidth * math.Sqrt(1-y*y/(halfHeight*halfHeight))
		if v >= rows {
			x, y = -x, -y
		}
		at[v] = drawing.At(x, y)
	}
	for _, e := range edges {
		from, to := at[e[0]], at[e[1]]
		d.Curve(from, from.Toward(to, 0.5).Toward(drawing.Point{}, pull), to, drawing.Grey, 1)
	}
	for v, name := range names {
		d.Disc(at[v], vertexRadius, drawing.Style{Fill: fills[v], Stroke: drawing.Ink, Width: 1.2})
		offset, font := vertexRadius+6.0, drawing.Font{Size: Label.Size, Anchor: drawing.Left}
		if v >= rows {
			offset, font.Anchor = -offset, drawing.Right
		}
		d.Text(at[v].Plus(offset, 0), name, font)
	}
}

// neighbourLists is the terminal's picture of a graph.
func neighbourLists(names []string, set claim.Subset, edges [][2]int) (lines []string) {
	marked := func(v int) string {
		if slices.Contains(set, v) {
			return "[" + names[v] + "]"
		}
		return names[v]
	}
	neighbours := make([][]string, len(names))
	for _, e := range edges {
		neighbours[e[0]] = append(neighbours[e[0]], marked(e[1]))
		neighbours[e[1]] = append(neighbours[e[1]], marked(e[0]))
	}
	for v := range names {
		lines = append(lines, fmt.Sprintf("%6s -- %s", marked(v), strings.Join(neighbours[v], " ")))
	}
	return lines
}

// SayInduced says so if only some of the vertices are shown.
func (p *Picture) SayInduced(shown, vertices int) {
	if shown < vertices {
		p.Say("Only the first %d of the %d vertices are shown, with the edges among them.", shown, vertices)
	}
}
