// Package drawing is a small model of a vector picture, so that one layout gives both SVG and TikZ.
//
// A Drawing records boxes, discs, curves and text, and each format replays them with a pen of
// its own. Lengths are in pixels, y runs down, and the page fits itself to the shapes. Text may
// come from a user's file: each pen escapes it, so that it is printed and never run as markup.
package drawing

import (
	"cmp"
	"math"
	"slices"
)

// A Point is a place on the page.
type Point struct{ X, Y float64 }

// At is the point x, y.
func At(x, y float64) Point { return Point{x, y} }

// Plus moves a point.
func (p Point) Plus(dx, dy float64) Point { return Point{p.X + dx, p.Y + dy} }

// Toward is the point that lies this part of the way to q.
func (p Point) Toward(q Point, part float64) Point { return p.Plus((q.X-p.X)*part, (q.Y-p.Y)*part) }

// Distance is the length of the straight line to q.
func (p Point) Distance(q Point) float64 { return math.Hypot(q.X-p.X, q.Y-p.Y) }

// A Rectangle has its top left corner at Min, and its bottom right corner at Max.
type Rectangle struct{ Min, Max Point }

// Overlaps reports whether two rectangles share more than a side.
func (r Rectangle) Overlaps(s Rectangle) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// A Colour is six hexadecimal digits, or empty for none.
type Colour string

// The neutral colours.
const (
	Ink   Colour = "1F2430"
	Grey  Colour = "5F6672"
	Rule  Colour = "D3D7DE"
	Paper Colour = "FFFFFF"
)

// A Style fills and outlines a shape. A line has only the outline.
type Style struct {
	Fill, Stroke Colour
	Width        float64
}

// A pen writes shapes in one format.
type pen interface {
	box(corner Point, width, height float64, s Style)
	disc(centre Point, radius float64, s Style)
	curve(from, control, to Point, s Style)
	text(at Point, text string, f Font)
}

// A Drawing holds shapes, each painted over those before it. The zero value is empty.
type Drawing struct {
	// Title is read out in place of the picture.
	Title string

	shapes       []func(pen)
	min, max     Point
	smallestFont float64
}

// add records a shape that reaches at most pad beyond the rectangle with the corners a and b.
func (d *Drawing) add(a, b Point, pad float64, shape func(pen)) {
	if len(d.shapes) == 0 {
		d.min, d.max = a, a
	}
	d.min = Point{min(d.min.X, a.X-pad, b.X-pad), min(d.min.Y, a.Y-pad, b.Y-pad)}
	d.max = Point{max(d.max.X, a.X+pad, b.X+pad), max(d.max.Y, a.Y+pad, b.Y+pad)}
	d.shapes = append(d.shapes, shape)
}

// Bounds gives the top left and bottom right corners of all the shapes so far.
func (d *Drawing) Bounds() (Point, Point) { return d.min, d.max }

// page gives the top left corner and the size, with a margin.
func (d *Drawing) page() (corner Point, width, height float64) {
	const margin = 14
	return d.min.Plus(-margin, -margin), math.Ceil(d.max.X-d.min.X) + 2*margin, math.Ceil(d.max.Y-d.min.Y) + 2*margin
}

// Box adds a rectangle by its top left corner.
func (d *Drawing) Box(corner Point, width, height float64, s Style) {
	d.add(corner, corner.Plus(width, height), s.Width/2, func(p pen) { p.box(corner, width, height, s) })
}

// Disc adds a circle.
func (d *Drawing) Disc(centre Point, radius float64, s Style) {
	d.add(centre, centre, radius+s.Width/2, func(p pen) { p.disc(centre, radius, s) })
}

// Line adds a straight line with round ends.
func (d *Drawing) Line(from, to Point, colour Colour, width float64) {
	d.Curve(from, from, to, colour, width)
}

// Curve adds a parabola that is pulled toward the control point, which should be in the picture.
func (d *Drawing) Curve(from, control, to Point, colour Colour, width float64) {
	d.add(from, to, width/2, func(p pen) { p.curve(from, control, to, Style{Stroke: colour, Width: width}) })
}

// Text adds one line of text, with its middle at the height of the point.
func (d *Drawing) Text(at Point, text string, f Font) {
	f.Colour = cmp.Or(f.Colour, Ink)
	text = Printable(text)
	if d.smallestFont == 0 || f.Size < d.smallestFont {
		d.smallestFont = f.Size
	}
	extent := f.Extent(at, text)
	baseline := at.Plus(0, baselineDrop*f.Size)
	d.add(extent.Min, extent.Max, 0, func(p pen) { p.text(baseline, text, f) })
}

// LegibleWidth is the least width to which the picture can shrink and still be read.
func (d *Drawing) LegibleWidth() float64 {
	if d.smallestFont == 0 {
		return 0
	}
	_, width, _ := d.page()
	return math.Ceil(width * min(1, smallestLegibleFont/d.smallestFont))
}

// Captioned is a copy that can stand alone in a file, with the Title above the shapes and
// the key below them. A web page sets both as text instead, which does not shrink with the picture.
func (d *Drawing) Captioned(key string) *Drawing {
	const (
		narrowest = 440 // keeps the words of a small picture to a few lines
		titleGap  = 22
		titleLine = 20
		keyGap    = 22
		keyLine   = 17
	)
	titleFont, keyFont := Font{Size: 15, Bold: true}, Font{Size: 12.5, Colour: Grey}
	captioned := *d
	captioned.shapes = slices.Clone(d.shapes)

	width := max(d.max.X-d.min.X, narrowest)
	left := (d.min.X + d.max.X - width) / 2
	title := Wrap(d.Title, titleFont, width)
	for i, line := range title {
		linesBelow := float64(len(title) - 1 - i)
		captioned.Text(At(left, d.min.Y-titleGap-titleLine*linesBelow), line, titleFont)
	}
	for i, line := range Wrap(key, keyFont, width) {
		captioned.Text(At(left, d.max.Y+keyGap+keyLine*float64(i)), line, keyFont)
	}
	captioned.max.X = max(captioned.max.X, left+width) // so that a narrow picture is centred
	return &captioned
}
