package drawing

import (
	"encoding/xml"
	"slices"
	"testing"
)

func TestTextStaysTextInSVG(t *testing.T) {
	const name = `</text><script>&amp;"`
	d := Drawing{Title: "</title>\x1b"}
	d.Text(At(0, 0), name, Font{Size: 12})
	var parsed struct {
		Title string   `xml:"title"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(d.SVG()), &parsed); err != nil {
		t.Fatal(err)
	}
	if parsed.Title != "</title>\uFFFD" || !slices.Equal(parsed.Texts, []string{name}) {
		t.Errorf("the picture reads %q", parsed)
	}
}

func TestTextStaysTextInTeX(t *testing.T) {
	for text, want := range map[string]string{
		`\input{x}`:   `\texttt{\char92}input\texttt{\char123}x\texttt{\char125}`,
		"^^5c%":       `\texttt{\char94}\texttt{\char94}5c\texttt{\char37}`,
		"a--b?`":      "a{}-{}-b?{}`",
		"Erdo\u030Bs": `Erd\H{o}s`,
		"α\u00A0≤ 3":  `$\alpha$ $\le$ 3`,
		"東京":          "[6771][4EAC]",
	} {
		if got := EscapeTeX(text); got != want {
			t.Errorf("%q becomes %s, want %s", text, got, want)
		}
	}
}

func TestACaptionLeavesTheOriginalAlone(t *testing.T) {
	d := Drawing{Title: "A title"}
	d.Disc(At(0, 0), 10, Style{Fill: Ink})
	before := d.SVG()
	top, bottom := d.Captioned("A key").Bounds()
	if top.Y > -20 || bottom.Y < 20 || top.X != -bottom.X {
		t.Errorf("the disc is not centred between its title and its key, in %v to %v", top, bottom)
	}
	if d.SVG() != before {
		t.Error("the original has changed")
	}
}
