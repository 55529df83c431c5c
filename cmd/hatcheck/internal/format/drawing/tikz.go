package drawing

import (
	"fmt"
	"strings"
)

const (
	// pointsPerPixel lets a picture of 570 pixels fit the text of an article.
	pointsPerPixel = 0.6
	// A picture shrinks if it is larger than this, in points: an A4 page within margins of an inch.
	widestPicture, tallestPicture = 450, 690
)

// tikzFrame takes the width and height of the page, the length of a pixel, and the shapes. It
// fixes the size of the font, since the layout cannot grow with that of the paper that inputs it.
const tikzFrame = `%% Compile this file as it is, or \input it where the package tikz is loaded.
\ifdefined\tikzpicture\def\hatcheckbegin{}\def\hatcheckend{}\else
\def\hatcheckbegin{\documentclass{article}\usepackage{tikz}%%
\usepackage[papersize={%.0fpt,%.0fpt},margin=1pt]{geometry}\pagestyle{empty}\begin{document}\noindent}%%
\def\hatcheckend{\end{document}}\fi
\hatcheckbegin
\begin{tikzpicture}[x=%.4[3]fpt,y=-%.4[3]fpt,line cap=round,inner sep=0pt,font=\fontsize{10}{12}\sffamily]
%s\end{tikzpicture}%%
\hatcheckend
`

// TikZ writes a tikzpicture, which is also a document of its own.
func (d *Drawing) TikZ() string {
	corner, width, height := d.page()
	pixel := min(pointsPerPixel, widestPicture/width, tallestPicture/height)
	out := &tikz{pixel: pixel, defined: map[Colour]bool{}}
	fmt.Fprintf(out, "\\useasboundingbox %s rectangle %s;\n", coordinate(corner), coordinate(corner.Plus(width, height)))
	for _, shape := range d.shapes {
		shape(out)
	}
	const slack = 4 // points, for the margins and for rounding, lest the picture move to a second page
	return fmt.Sprintf(tikzFrame, width*pixel+slack, height*pixel+slack, pixel, out.String())
}

// tikz is the pen that writes TikZ.
type tikz struct {
	strings.Builder
	// pixel is its length in points.
	pixel   float64
	defined map[Colour]bool
}

func coordinate(p Point) string { return "(" + number(p.X) + "," + number(p.Y) + ")" }

// colour names a colour, and defines it first if need be.
func (out *tikz) colour(c Colour) string {
	if !out.defined[c] {
		out.defined[c] = true
		fmt.Fprintf(out, "\\definecolor{c%s}{HTML}{%[1]s}\n", c)
	}
	return "c" + string(c)
}

func (out *tikz) path(s Style, path string) {
	var options []string
	if s.Fill != "" {
		options = append(options, "fill="+out.colour(s.Fill))
	}
	if s.Stroke != "" {
		options = append(options, "draw="+out.colour(s.Stroke), "line width="+number(s.Width*out.pixel)+"pt")
	}
	fmt.Fprintf(out, "\\path[%s] %s;\n", strings.Join(options, ","), path)
}

func (out *tikz) box(corner Point, width, height float64, s Style) {
	out.path(s, coordinate(corner)+" rectangle "+coordinate(corner.Plus(width, height)))
}

func (out *tikz) disc(centre Point, radius float64, s Style) {
	out.path(s, coordinate(centre)+" circle[radius="+number(radius*out.pixel)+"pt]")
}

func (out *tikz) curve(from, control, to Point, s Style) {
	via := " -- "
	if control != from {
		// TikZ has only cubic curves. This one is the same parabola.
		via = " .. controls " + coordinate(from.Toward(control, 2.0/3)) + " and " + coordinate(to.Toward(control, 2.0/3)) + " .. "
	}
	out.path(s, coordinate(from)+via+coordinate(to))
}

var tikzAnchors = map[Anchor]string{Left: "base west", Centre: "base", Right: "base east"}

func (out *tikz) text(at Point, text string, f Font) {
	const normalSize = 10 // points, as tikzFrame sets it
	text = EscapeTeX(text)
	if f.Bold {
		text = `\bfseries ` + text
	}
	colour, scale := out.colour(f.Colour), f.Size*out.pixel/normalSize
	fmt.Fprintf(out, "\\node[anchor=%s,text=%s,scale=%s] at %s {%s};\n", tikzAnchors[f.Anchor], colour, number(scale), coordinate(at), text)
}
