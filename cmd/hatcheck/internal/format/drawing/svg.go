package drawing

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
)

// SVG writes an svg element, which can be a file or stand in HTML.
func (d *Drawing) SVG() string {
	corner, width, height := d.page()
	out := new(svg)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%s" height="%s"`, number(width), number(height))
	fmt.Fprintf(out, ` viewBox="%s %s %s %s"`, number(corner.X), number(corner.Y), number(width), number(height))
	fmt.Fprintln(out, ` font-family="Helvetica, Arial, sans-serif" stroke-linecap="round">`)
	fmt.Fprintf(out, "<title>%s</title>\n", html.EscapeString(Printable(d.Title)))
	out.box(corner, width, height, Style{Fill: Paper}) // or dark text would vanish on a dark page
	for _, shape := range d.shapes {
		shape(out)
	}
	return out.String() + "</svg>\n"
}

// number rounds, so that the bytes do not depend on the processor.
func number(x float64) string {
	return strconv.FormatFloat(float64(int64(math.Round(x*100)))/100, 'f', -1, 64)
}

// svg is the pen that writes SVG.
type svg struct{ strings.Builder }

// end gives the open element its style, and closes it.
func (out *svg) end(s Style) {
	if s.Stroke != "" {
		fmt.Fprintf(out, ` stroke="#%s" stroke-width="%s"`, s.Stroke, number(s.Width))
	}
	fill := "none"
	if s.Fill != "" {
		fill = "#" + string(s.Fill)
	}
	fmt.Fprintf(out, " fill=%q/>\n", fill)
}

func (out *svg) box(corner Point, width, height float64, s Style) {
	fmt.Fprintf(out, `<rect x="%s" y="%s" width="%s" height="%s"`, number(corner.X), number(corner.Y), number(width), number(height))
	out.end(s)
}

func (out *svg) disc(centre Point, radius float64, s Style) {
	fmt.Fprintf(out, `<circle cx="%s" cy="%s" r="%s"`, number(centre.X), number(centre.Y), number(radius))
	out.end(s)
}

func (out *svg) curve(from, control, to Point, s Style) {
	via := "L"
	if control != from {
		via = "Q" + number(control.X) + " " + number(control.Y) + " "
	}
	fmt.Fprintf(out, `<path d="M%s %s%s%s %s"`, number(from.X), number(from.Y), via, number(to.X), number(to.Y))
	out.end(s)
}

func (out *svg) text(at Point, text string, f Font) {
	fmt.Fprintf(out, `<text x="%s" y="%s" font-size="%s" fill="#%s"`, number(at.X), number(at.Y), number(f.Size), f.Colour)
	switch f.Anchor {
	case Centre:
		out.WriteString(` text-anchor="middle"`)
	case Right:
		out.WriteString(` text-anchor="end"`)
	}
	if f.Bold {
		out.WriteString(` font-weight="bold"`)
	}
	fmt.Fprintf(out, ">%s</text>\n", html.EscapeString(text))
}
