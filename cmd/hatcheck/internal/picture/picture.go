// Package picture holds the tools with which a question draws its witness, for a terminal and for
// a page at once: grids, rings, cubes, graphs, colours and captions. It knows no question.
package picture

import (
	"fmt"
	"slices"
	"strings"

	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
)

// A Picture shows one certificate.
type Picture struct {
	*answer.Report
	// Meaning says what the question asks.
	Meaning string
	// Text is the picture for a terminal, with its key. It may be empty.
	Text []string
	// Drawing has its caption below it.
	Drawing drawing.Drawing
	// Drawn is false if the Drawing holds only words.
	Drawn bool
	// Caption says what is drawn, and what is left out.
	Caption []string
}

// Finish sets the caption, once everything has been drawn.
func (p *Picture) Finish() {
	first, last := p.Drawing.Bounds()
	p.Drawn = first != last
	if !p.Drawn {
		p.Caption = slices.Concat([]string{p.Meaning}, p.Solution, p.Details)
	}
	p.addCaption()
}

// Say adds a sentence to the caption and to the terminal's picture alike.
func (p *Picture) Say(format string, args ...any) {
	sentence := fmt.Sprintf(format, args...)
	p.Caption, p.Text = append(p.Caption, sentence), append(p.Text, sentence)
}

// SayApart adds a sentence that the two pictures word differently.
func (p *Picture) SayApart(drawn, typed string) {
	p.Caption, p.Text = append(p.Caption, drawn), append(p.Text, typed)
}

// addCaption sets the caption below the shapes, and widens a narrow picture round them.
func (p *Picture) addCaption() {
	first, last := p.Drawing.Bounds()
	width, font := max(last.X-first.X, 440), drawing.Font{Size: 12.5, Colour: drawing.Grey}
	left := first.X - (width-(last.X-first.X))/2
	for i, line := range drawing.Wrap(Shorten(strings.Join(p.Caption, " "), 4000), font, width) {
		p.Drawing.Text(drawing.At(left, last.Y+22+17*float64(i)), line, font)
	}
	p.Drawing.Box(drawing.At(left, last.Y+22), width, 0, drawing.Style{})
	p.Drawing.Title = p.Sentence
}

// AddHeading sets the conclusion above the drawing, for one that has to stand alone.
func (p *Picture) AddHeading() {
	first, last := p.Drawing.Bounds()
	font := drawing.Font{Size: 15, Bold: true}
	lines := drawing.Wrap(Shorten(p.Sentence, 400), font, last.X-first.X)
	for i, line := range lines {
		p.Drawing.Text(first.Plus(0, -2-20*float64(len(lines)-i)), line, font)
	}
}

// Shorten makes text printable, and cuts it with a mark if it is longer than this.
func Shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most-3]) + "..."
	}
	return drawing.Printable(text)
}

// A Hue is a strong colour and a pale one. The first six of the palette are from Okabe and
// Ito's, for colour-blind readers. No picture relies on telling them apart.
type Hue struct{ Strong, Pale drawing.Colour }

// Palette holds the hues, in the order in which they are used.
var Palette = []Hue{
	{"0072B2", "B8D8E9"}, {"D55E00", "F3D2B8"}, {"009E73", "B8E4D8"}, {"CC79A7", "F1DAE6"},
	{"E69F00", "F8E4B8"}, {"56B4E9", "D0EAF9"}, {"6A4C9C", "D5CDE3"}, {"7A6A3A", "DAD5C8"},
}

// HueOf goes round the palette.
func HueOf(i int) Hue { return Palette[i%len(Palette)] }

// Label is the font of the numbers in and round a picture.
var Label = drawing.Font{Size: 12, Anchor: drawing.Centre}
