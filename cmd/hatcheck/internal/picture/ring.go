package picture

import (
	"math"

	"hatcheck/cmd/hatcheck/internal/format/drawing"
)

// A Ring has places on a circle, clockwise from the top.
type Ring struct {
	Centre drawing.Point
	Radius float64
	Places int
}

// At is where a place lies.
func (r Ring) At(place int) drawing.Point {
	sin, cos := math.Sincos(2 * math.Pi * float64(place) / float64(r.Places))
	return r.Centre.Plus(r.Radius*sin, -r.Radius*cos)
}

// A Track holds points along a chord, at equal steps.
type Track [25]drawing.Point

// Chord joins two places, pulled by some part toward the centre.
func (r Ring) Chord(d *drawing.Drawing, a, b int, pull float64, colour drawing.Colour, width float64) (t Track) {
	from, to := r.At(a), r.At(b)
	control := from.Toward(to, 0.5).Toward(r.Centre, pull)
	d.Curve(from, control, to, colour, width)
	for i := range t {
		along := float64(i) / float64(len(t)-1)
		t[i] = from.Toward(control, along).Toward(control.Toward(to, along), along)
	}
	return t
}

// Vertex draws a dot with its name outside the ring.
func (r Ring) Vertex(d *drawing.Drawing, place int, name string, radius float64, fill drawing.Colour) {
	d.Disc(r.At(place), radius, drawing.Style{Fill: fill, Stroke: drawing.Ink, Width: 1.2})
	if name != "" {
		outward := r.Centre.Toward(r.At(place), 1+(radius+10)/r.Radius)
		d.Text(outward.Plus((Label.Width(name)/2-4)*(outward.X-r.Centre.X)/r.Radius, 0), name, Label)
	}
}
