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

// mostVerticesDrawn keeps a graph's matrix within a terminal.
const mostVerticesDrawn = 24

// A ring has places on a circle, clockwise from the top.
type ring struct {
	centre drawing.Point
	radius float64
	places int
}

func (r ring) at(place int) drawing.Point {
	sin, cos := math.Sincos(2 * math.Pi * float64(place) / float64(r.places))
	return r.centre.Plus(r.radius*sin, -r.radius*cos)
}

// A track holds points along a chord, at equal steps.
type track [25]drawing.Point

// chord joins two places, pulled by some part toward the centre.
func (r ring) chord(d *drawing.Drawing, a, b int, pull float64, colour drawing.Colour, width float64) (t track) {
	from, to := r.at(a), r.at(b)
	control := from.Toward(to, 0.5).Toward(r.centre, pull)
	d.Curve(from, control, to, colour, width)
	for i := range t {
		along := float64(i) / float64(len(t)-1)
		t[i] = from.Toward(control, along).Toward(control.Toward(to, along), along)
	}
	return t
}

// clearest is the point of one chord that lies furthest from the others and from its own
// ends, since a tag on a crossing could belong to either chord.
func clearest(tracks []track, own int) (best drawing.Point) {
	obstacles := []drawing.Point{tracks[own][0], tracks[own][len(track{})-1]}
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

func tag(d *drawing.Drawing, at drawing.Point, text string, h hue) {
	width := label.Width(text) + 8
	d.Box(at.Plus(-width/2, -8), width, 16, drawing.Style{Fill: drawing.Paper, Stroke: h.strong, Width: 1.2})
	d.Text(at, text, label)
}

// vertex draws a dot with its name outside the ring.
func (r ring) vertex(d *drawing.Drawing, place int, name string, radius float64, fill drawing.Colour) {
	d.Disc(r.at(place), radius, drawing.Style{Fill: fill, Stroke: drawing.Ink, Width: 1.2})
	if name != "" {
		outward := r.centre.Toward(r.at(place), 1+(radius+10)/r.radius)
		d.Text(outward.Plus((label.Width(name)/2-4)*(outward.X-r.centre.X)/r.radius, 0), name, label)
	}
}

func (p *Picture) couples(q claim.Couples, seats claim.Selection) {
	const mostChords, mostTags, mostLines, mostColumns = 200, 16, 24, 61
	d, table := &p.Drawing, ring{radius: 190, places: q.P}
	d.Disc(table.centre, table.radius, drawing.Style{Stroke: drawing.Rule, Width: 1.5})
	var tracks []track
	taken := map[int]drawing.Colour{}
	for i, pair := range seats[:min(len(seats), mostChords)] {
		tracks = append(tracks, table.chord(d, pair[0], pair[1], 0.35, hueOf(i).strong, min(3, max(0.8, 60/float64(len(seats))))))
		taken[pair[0]], taken[pair[1]] = hueOf(i).strong, hueOf(i).strong
	}
	every := 1 // runs through 1, 2, 5, 10, 20, ... until the numbers have room
	for i := 0; q.P > every*80/len(numeral(q.P-1)); i++ {
		every = every * [3]int{4, 5, 4}[i%3] / 2
	}
	for seat := range q.P {
		name := ""
		if seat%every == 0 && seat+every <= q.P {
			name = numeral(seat)
		}
		if q.P <= 128 {
			table.vertex(d, seat, name, min(6, 400/float64(q.P)), cmp.Or(taken[seat], drawing.Paper))
		} else if name != "" {
			table.vertex(d, seat, name, 1, drawing.Ink)
		}
	}
	p.caption = append(p.caption, "Seats are numbered clockwise, and each chord is a couple.")
	if len(seats) <= mostTags {
		for i := range tracks {
			tag(d, clearest(tracks, i), numeral(q.Residue(q.Differences[i])), hueOf(i))
		}
		p.caption = append(p.caption, "Its tag is the difference, counted clockwise from one of its seats.")
	} else if len(seats) > mostChords {
		p.caption = append(p.caption, fmt.Sprintf("Only the first %d of the %d couples are drawn.", mostChords, len(seats)))
	}

	columns, digits := min(q.P, mostColumns), len(numeral(q.P))
	for _, pair := range seats[:min(len(seats), mostLines)] {
		line := []byte(strings.Repeat(".", columns))
		from, to := pair[0]*columns/q.P, pair[1]*columns/q.P
		length := to - from
		if pair[1] < pair[0] {
			length += columns
		}
		for i := range length {
			line[(from+i)%columns] = '-'
		}
		line[from], line[to] = 'o', 'o'
		p.Text = append(p.Text, fmt.Sprintf("%*d + %*d = %*d  %s", digits, pair[0], digits, q.Residue(pair[1]-pair[0]), digits, pair[1], line))
	}
	p.Solution = nil
	p.Text = append(p.Text, fmt.Sprintf("Each line is a couple, on the seats from 0 to %d and round again.", q.P-1))
	if columns < q.P {
		p.Text = append(p.Text, fmt.Sprintf("The seats are scaled to %d columns.", columns))
	}
	if len(seats) > mostLines {
		p.Text = append(p.Text, fmt.Sprintf("Only the first %d of the %d couples are shown.", mostLines, len(seats)))
	}
}

func (p *Picture) dominated(g claim.Graph, set claim.Subset) {
	d, circle := &p.Drawing, ring{radius: 170, places: min(g.Order, mostVerticesDrawn)}
	neighbours := make([][]string, circle.places)
	name := func(v int) string {
		if slices.Contains(set, v) {
			return "[" + Shorten(g.Name(v), 16) + "]"
		}
		return Shorten(g.Name(v), 16)
	}
	for _, e := range g.Edges {
		if u, v := e[0], e[1]; max(u, v) < circle.places {
			circle.chord(d, u, v, 0.1, drawing.Grey, 1)
			neighbours[u], neighbours[v] = append(neighbours[u], name(v)), append(neighbours[v], name(u))
		}
	}
	for v := range circle.places {
		circle.vertex(d, v, Shorten(g.Name(v), 16), 8, cmp.Or(member(slices.Contains(set, v)).fill, drawing.Paper))
		p.Text = append(p.Text, fmt.Sprintf("%6s -- %s", name(v), strings.Join(neighbours[v], " ")))
	}
	if set != nil {
		p.sayApart("The dark vertices are in the set.", "Each vertex is followed by its neighbours, and those of the set are in brackets.")
	}
	p.sayInduced(circle.places, g.Order)
}

func (p *Picture) sayInduced(shown, vertices int) {
	if shown < vertices {
		p.say("Only the first %d of the %d vertices are shown, with the edges among them.", shown, vertices)
	}
}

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

func (p *Picture) rainbow(q claim.Rainbow, matching claim.Matching) {
	const mostEdges = 600
	all := q.Vertices()
	vertices := all[:min(len(all), mostVerticesDrawn)]
	d, circle, edges := &p.Drawing, ring{radius: 160, places: len(vertices)}, colouredEdges(q, matching, vertices)
	shown := edges[:min(len(edges), mostEdges)]
	entries, tracks := map[[2]int][]string{}, make([]track, len(shown))
	for i, e := range shown {
		entry, width := numeral(e.colour+1), 2.2
		if e.matched {
			entry, width = "["+entry+"]", 6
		} else if matching != nil {
			width = 1.2
		}
		ends := [2]int{min(e.u, e.v), max(e.u, e.v)}
		tracks[i] = circle.chord(d, e.u, e.v, min(1, 0.25*float64(len(entries[ends]))), hueOf(e.colour).strong, width)
		entries[ends] = append(entries[ends], entry)
	}
	for i, e := range shown {
		if e.matched {
			tag(d, clearest(tracks, i), numeral(e.colour+1), hueOf(e.colour))
		}
	}
	for place, v := range vertices {
		circle.vertex(d, place, numeral(v), 6, drawing.Paper)
	}
	name := func(place int) string { return numeral(vertices[place]) }
	p.Text = newGrid(len(vertices), len(vertices), name, name, func(u, v int) tile {
		return tile{text: ".", typed: Shorten(strings.Join(entries[[2]int{min(u, v), max(u, v)}], ","), 9)}
	}).lines()
	const matrix = "The entry for two vertices is the colour of their edge."
	if len(q.Cycles) <= 12 {
		drawColoursApart(d, len(q.Cycles), len(vertices), shown)
		p.sayApart("Below the graph, each colour is drawn by itself.", matrix)
	} else {
		p.sayApart(fmt.Sprintf("The %d colours share %d hues.", len(q.Cycles), len(palette)), matrix)
	}
	if matching != nil {
		p.sayApart("The thick edges are the matching, each tagged with its colour.", "The matching is in brackets.")
	}
	if p.sayInduced(len(vertices), len(all)); len(shown) < len(edges) {
		p.say("Of %d edges, only the first %d are shown.", len(edges), len(shown))
	}
}

// drawColoursApart gives each colour a small ring, so that nobody has to tell hues apart.
func drawColoursApart(d *drawing.Drawing, colours, vertices int, edges []colouredEdge) {
	const perRow = 4
	for colour := range colours {
		across := float64(colour%perRow) - float64(min(colours, perRow)-1)/2
		small := ring{drawing.At(across*110, 250+125*float64(colour/perRow)), 42, vertices}
		for _, e := range edges {
			if e.colour == colour && e.matched {
				small.chord(d, e.u, e.v, 0, hueOf(colour).strong, 5)
			} else if e.colour == colour {
				small.chord(d, e.u, e.v, 0, hueOf(colour).strong, 1.6)
			}
		}
		for place := range vertices {
			small.vertex(d, place, "", 2.2, drawing.Paper)
		}
		d.Text(small.centre.Plus(0, 58), fmt.Sprint("colour ", colour+1), label)
	}
}
