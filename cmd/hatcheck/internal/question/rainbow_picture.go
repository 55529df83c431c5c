package question

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
	"hatcheck/cmd/hatcheck/internal/picture"
)

// mostEdgesDrawn keeps a graph to about a page.
const mostEdgesDrawn = 600

// A colouredEdge joins two places of a ring.
type colouredEdge struct {
	u, v, colour int
	matched      bool
}

func colouredEdges(q claim.Rainbow, matching claim.Matching, vertices []int) (edges []colouredEdge) {
	for colour, cycle := range q.Cycles {
		for i, e := range q.Edges(colour) {
			u, uShown := slices.BinarySearch(vertices, e[0])
			v, vShown := slices.BinarySearch(vertices, e[1])
			if uShown && vShown && (len(cycle) > 2 || i == 0) {
				edges = append(edges, colouredEdge{u, v, colour, matching != nil && (matching[colour] == e || matching[colour] == [2]int{e[1], e[0]})})
			}
		}
	}
	return edges
}

func drawRainbow(p *picture.Picture, q claim.Rainbow, matching claim.Matching) {
	// Clusters explain why there is no matching. Where there is one, it is what the reader wants to see.
	if matching == nil {
		if g := clustered(q); g != nil {
			g.draw(p)
			return
		}
	}
	all := q.Vertices()
	vertices := all[:min(len(all), picture.MostVerticesDrawn)]
	d, circle, edges := &p.Drawing, picture.Ring{Radius: 160, Places: len(vertices)}, colouredEdges(q, matching, vertices)
	shown := edges[:min(len(edges), mostEdgesDrawn)]
	entries, tracks := map[[2]int][]string{}, make([]picture.Track, len(shown))
	for i, e := range shown {
		entry, width := strconv.Itoa(e.colour+1), 2.2
		if e.matched {
			entry, width = "["+entry+"]", 6
		} else if matching != nil {
			width = 1.2
		}
		ends := [2]int{min(e.u, e.v), max(e.u, e.v)}
		tracks[i] = circle.Chord(d, e.u, e.v, min(1, 0.25*float64(len(entries[ends]))), picture.HueOf(e.colour).Strong, width)
		entries[ends] = append(entries[ends], entry)
	}
	var tags []picture.Tag
	for i, e := range shown {
		if e.matched {
			tags = append(tags, picture.Tag{Chord: i, Text: strconv.Itoa(e.colour + 1), Hue: picture.HueOf(e.colour)})
		}
	}
	circle.DrawTags(d, tracks, tags)
	for place, v := range vertices {
		circle.Vertex(d, place, strconv.Itoa(v), 6, drawing.Paper)
	}
	name := func(place int) string { return strconv.Itoa(vertices[place]) }
	p.Text = picture.NewGrid(len(vertices), len(vertices), name, name, func(u, v int) picture.Tile {
		return picture.Tile{Text: ".", Typed: picture.Shorten(strings.Join(entries[[2]int{min(u, v), max(u, v)}], ","), 9)}
	}).Lines()
	const matrix = "The entry for two vertices is the colour of their edge."
	if len(q.Cycles) <= 12 {
		drawColoursApart(d, len(q.Cycles), len(vertices), shown)
		p.SayApart("Below the graph, each colour is drawn by itself.", matrix)
	} else {
		p.SayApart(fmt.Sprintf("The %d colours share %d hues.", len(q.Cycles), len(picture.Palette)), matrix)
	}
	if matching != nil {
		p.SayApart("The thick edges are the matching, each tagged with its colour.", "The matching is in brackets.")
	}
	p.SayInduced(len(vertices), len(all))
	if len(shown) < len(edges) {
		p.Say("Of %d edges, only the first %d are shown.", len(edges), len(shown))
	}
}

// drawColoursApart gives each colour a small ring, so that nobody has to tell hues apart.
func drawColoursApart(d *drawing.Drawing, colours, vertices int, edges []colouredEdge) {
	const perRow = 4
	for colour := range colours {
		across := float64(colour%perRow) - float64(min(colours, perRow)-1)/2
		small := picture.Ring{Centre: drawing.At(across*102, 250+125*float64(colour/perRow)), Radius: 42, Places: vertices}
		for _, e := range edges {
			if e.colour == colour && e.matched {
				small.Chord(d, e.u, e.v, 0, picture.HueOf(colour).Strong, 5)
			} else if e.colour == colour {
				small.Chord(d, e.u, e.v, 0, picture.HueOf(colour).Strong, 1.6)
			}
		}
		for place := range vertices {
			small.Vertex(d, place, "", 2.2, drawing.Paper)
		}
		d.Text(small.Centre.Plus(0, 58), fmt.Sprint("colour ", colour+1), picture.Label)
	}
}
