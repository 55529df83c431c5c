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

// MostVerticesDrawn keeps a graph's matrix within a terminal.
const MostVerticesDrawn = 24

// A Ring has places on a circle, clockwise from the top.
type Ring struct {
	Centre drawing.Point
	Radius float64
	Places int
}

func (r Ring) at(place int) drawing.Point {
	sin, cos := math.Sincos(2 * math.Pi * float64(place) / float64(r.Places))
	return r.Centre.Plus(r.Radius*sin, -r.Radius*cos)
}

// A Track holds points along a chord, at equal steps.
type Track [25]drawing.Point

// Chord joins two places, pulled by some part toward the centre.
func (r Ring) Chord(d *drawing.Drawing, a, b int, pull float64, colour drawing.Colour, width float64) (t Track) {
	from, to := r.at(a), r.at(b)
	control := from.Toward(to, 0.5).Toward(r.Centre, pull)
	d.Curve(from, control, to, colour, width)
	for i := range t {
		along := float64(i) / float64(len(t)-1)
		t[i] = from.Toward(control, along).Toward(control.Toward(to, along), along)
	}
	return t
}

// Clearest is the point of one chord that lies furthest from the others and from its own
// ends, since a tag on a crossing could belong to either chord.
func Clearest(tracks []Track, own int) (best drawing.Point) {
	obstacles := []drawing.Point{tracks[own][0], tracks[own][len(Track{})-1]}
	for i := range tracks {
		if i != own {
			obstacles = append(obstacles, tracks[i][:]...)
		}
	}
	most := -1.0
	for _, at := range tracks[own] {
		room := math.Inf(1)
		for _, other := range obstacles {
			room = min(room, math.Hypot(at.X-other.X, at.Y-other.Y))
		}
		if room > most+0.01 {
			best, most = at, room
		}
	}
	return best
}

// Tag draws a framed label.
func Tag(d *drawing.Drawing, at drawing.Point, text string, h Hue) {
	width := Label.Width(text) + 8
	d.Box(at.Plus(-width/2, -8), width, 16, drawing.Style{Fill: drawing.Paper, Stroke: h.Strong, Width: 1.2})
	d.Text(at, text, Label)
}

// Vertex draws a dot with its name outside the ring.
func (r Ring) Vertex(d *drawing.Drawing, place int, name string, radius float64, fill drawing.Colour) {
	d.Disc(r.at(place), radius, drawing.Style{Fill: fill, Stroke: drawing.Ink, Width: 1.2})
	if name != "" {
		outward := r.Centre.Toward(r.at(place), 1+(radius+10)/r.Radius)
		d.Text(outward.Plus((Label.Width(name)/2-4)*(outward.X-r.Centre.X)/r.Radius, 0), name, Label)
	}
}

// Graph draws a graph on a ring, and marks a set of its vertices, which may be nil.
func (p *Picture) Graph(g claim.Graph, set claim.Subset) {
	d, circle := &p.Drawing, Ring{Radius: 170, Places: min(g.Order, MostVerticesDrawn)}
	neighbours := make([][]string, circle.Places)
	name := func(v int) string {
		if slices.Contains(set, v) {
			return "[" + Shorten(g.Name(v), 16) + "]"
		}
		return Shorten(g.Name(v), 16)
	}
	for _, e := range g.Edges {
		if u, v := e[0], e[1]; max(u, v) < circle.Places {
			circle.Chord(d, u, v, 0.1, drawing.Grey, 1)
			neighbours[u], neighbours[v] = append(neighbours[u], name(v)), append(neighbours[v], name(u))
		}
	}
	for v := range circle.Places {
		circle.Vertex(d, v, Shorten(g.Name(v), 16), 8, cmp.Or(Member(slices.Contains(set, v)).Fill, drawing.Paper))
		p.Text = append(p.Text, fmt.Sprintf("%6s -- %s", name(v), strings.Join(neighbours[v], " ")))
	}
	if set != nil {
		p.SayApart("The dark vertices are in the set.", "Each vertex is followed by its neighbours, and those of the set are in brackets.")
	}
	p.SayInduced(circle.Places, g.Order)
}

// SayInduced says so if only some of the vertices are shown.
func (p *Picture) SayInduced(shown, vertices int) {
	if shown < vertices {
		p.Say("Only the first %d of the %d vertices are shown, with the edges among them.", shown, vertices)
	}
}
