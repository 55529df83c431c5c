package drawing

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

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

// Proportions of a line of text, as multiples of the font's size.
const (
	lineHeight   = 1.2
	baselineDrop = 0.35 // from the middle of a digit to its foot
	boldWidening = 1.12
)

// smallestLegibleFont is the size, in pixels, of the smallest label that can be read on a phone.
const smallestLegibleFont = 9

// Width estimates that of the text, generously, since the reader's font is not known.
func (f Font) Width(text string) float64 {
	width := 0.0
	for _, r := range text {
		width += advance(r) * f.Size
	}
	if f.Bold {
		width *= boldWidening
	}
	return width
}

// advance bounds a character's width in the common sans-serif fonts, as a multiple of their size.
func advance(r rune) float64 {
	const firstSymbol = 0x2000 // the alphabets lie below it; symbols, Chinese and emoji above
	switch {
	case strings.ContainsRune(" ,.:;()-ijlftr", r):
		return 0.37
	case strings.ContainsRune("mwMW@%", r):
		return 1
	case r >= firstSymbol:
		return 1.25
	case unicode.IsUpper(r), r > unicode.MaxASCII:
		return 0.8
	}
	return 0.65
}

// Extent is the rectangle that Drawing.Text would fill.
func (f Font) Extent(at Point, text string) Rectangle {
	width, height := f.Width(text), lineHeight*f.Size
	corner := at.Plus(-width*float64(f.Anchor), -height/2)
	return Rectangle{corner, corner.Plus(width, height)}
}

// Printable replaces what could upset a terminal, XML or TeX, or reorder the text round it.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// Wrap breaks text at spaces into lines that fit the width, as far as they can.
func Wrap(text string, f Font, width float64) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && f.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
