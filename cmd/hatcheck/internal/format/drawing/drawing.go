// Package drawing is a small model of a vector picture, which can be written as SVG or as
// TikZ. Lengths are in pixels, y runs down, and the page fits itself to the shapes.
package drawing

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Point is a place on the page.
type Point struct{ X, Y float64 }

// At is the point x, y.
func At(x, y float64) Point { return Point{x, y} }

// Plus moves a point.
func (p Point) Plus(dx, dy float64) Point { return Point{p.X + dx, p.Y + dy} }

// Toward is the point that lies this part of the way to q.
func (p Point) Toward(q Point, part float64) Point { return p.Plus((q.X-p.X)*part, (q.Y-p.Y)*part) }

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

// An Anchor is the part of a line of text that lies at its point: 0 is its left end, and 1 its right.
type Anchor float64

// The anchors.
const (
	Left   Anchor = 0
	Centre Anchor = 0.5
	Right  Anchor = 1
)

// A Font is how text is set. The zero Colour is Ink.
type Font struct {
	Size   float64
	Anchor Anchor
	Colour Colour
	Bold   bool
}

// Width estimates that of the text, generously, since the reader's font is not known.
func (f Font) Width(text string) float64 {
	em := 0.0
	for _, r := range text {
		if strings.ContainsRune(" ,.:;()-ijlftr", r) {
			em += 0.37
		} else {
			em += 0.65
		}
	}
	if f.Bold {
		em *= 1.12
	}
	return em * f.Size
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
	Title    string
	shapes   []func(pen)
	min, max Point
}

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
	if f.Colour == "" {
		f.Colour = Ink
	}
	text = Printable(text)
	width := f.Width(text)
	corner := at.Plus(-width*float64(f.Anchor), -0.6*f.Size)
	d.add(corner, corner.Plus(width, 1.2*f.Size), 0, func(p pen) { p.text(at.Plus(0, 0.35*f.Size), text, f) })
}

// Printable replaces what could upset a terminal, XML or TeX.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// Wrap breaks text at spaces into lines that fit the width, as far as they can.
func Wrap(text string, f Font, width float64) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && f.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
