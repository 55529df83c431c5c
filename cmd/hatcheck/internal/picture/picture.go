// Package picture explains a verified certificate, and draws it for a terminal and for a page.
package picture

import (
	"context"
	"fmt"
	"strings"

	"hatcheck/claim"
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

	// caption says what is drawn, and what is left out.
	caption []string
}

// Of makes the picture of a certificate that has been verified.
func Of(ctx context.Context, c *claim.Certificate, evidence claim.Evidence) (*Picture, error) {
	p := &Picture{Report: answer.Of(c, evidence), Meaning: meaning(c.Question)}
	if err := p.draw(ctx, c); err != nil {
		return nil, err
	}
	first, last := p.Drawing.Bounds()
	if p.Drawn = first != last; !p.Drawn {
		p.caption = append(append([]string{p.Meaning}, p.Solution...), p.Details...)
	}
	p.addCaption()
	return p, nil
}

func (p *Picture) draw(ctx context.Context, c *claim.Certificate) error {
	// A graph is worth seeing even without a witness.
	switch q := c.Question.(type) {
	case claim.Rainbow:
		matching, _ := c.Witness.(claim.Matching)
		p.rainbow(q, matching)
	case claim.DominateGraph:
		subset, _ := c.Witness.(claim.Subset)
		p.dominated(q.Graph, subset)
	}
	switch w := c.Witness.(type) {
	case claim.VertexSet:
		p.cube(w)
	case claim.Recipe:
		return p.recipe(ctx, w)
	case claim.Strategy:
		p.views(c.Question.(claim.Hats), w, "the colour that the player guesses, or a dash for a pass")
	case claim.RoomTable:
		p.views(c.Question.(claim.Rooms).Hats(), w, "the room to which the player goes")
	case claim.RoomRule:
		p.roomRule(c.Question.(claim.Rooms), w)
	case claim.Assignment:
		p.assignment(w)
	case claim.Selection:
		p.couples(c.Question.(claim.Couples), w)
	case claim.Pairs:
		q := c.Question.(claim.Pairing)
		p.pairing(q, w.Repeated(q.Box()))
	case claim.Periodic:
		p.pairing(c.Question.(claim.Pairing), w)
	case claim.Unmatchable:
		p.rainbow(claim.Rainbow{Cycles: w.Cycles}, nil)
	case claim.WeighingTree:
		p.weighingTree(w)
	case claim.Demonstration:
		p.demonstration(w)
	case claim.Mixture:
		p.mixture(w)
	}
	return nil
}

// say adds a sentence to the caption and to the terminal's picture alike.
func (p *Picture) say(format string, args ...any) {
	sentence := fmt.Sprintf(format, args...)
	p.caption, p.Text = append(p.caption, sentence), append(p.Text, sentence)
}

// sayApart adds a sentence that the two pictures word differently.
func (p *Picture) sayApart(drawn, typed string) {
	p.caption, p.Text = append(p.caption, drawn), append(p.Text, typed)
}

// addCaption sets the caption below the shapes, and widens a narrow picture round them.
func (p *Picture) addCaption() {
	first, last := p.Drawing.Bounds()
	width, font := max(last.X-first.X, 440), drawing.Font{Size: 12.5, Colour: drawing.Grey}
	left := first.X - (width-(last.X-first.X))/2
	for i, line := range drawing.Wrap(Shorten(strings.Join(p.caption, " "), 4000), font, width) {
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

// A hue is a strong colour and a pale one. The first six of the palette are from Okabe and
// Ito's, for colour-blind readers. No picture relies on telling them apart.
type hue struct{ strong, pale drawing.Colour }

var palette = []hue{
	{"0072B2", "B8D8E9"}, {"D55E00", "F3D2B8"}, {"009E73", "B8E4D8"}, {"CC79A7", "F1DAE6"},
	{"E69F00", "F8E4B8"}, {"56B4E9", "D0EAF9"}, {"6A4C9C", "D5CDE3"}, {"7A6A3A", "DAD5C8"},
}

func hueOf(i int) hue { return palette[i%len(palette)] }

// label is the font of the numbers in and round a picture.
var label = drawing.Font{Size: 12, Anchor: drawing.Centre}
