package textfile

import (
	"iter"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxLineBytes bounds a line that is held whole.
const maxLineBytes = 1 << 28

// A WholeLine is a line of any length, in valid UTF-8, without the space round it.
type WholeLine struct {
	Number int
	Text   string
}

// WholeLines yields the lines that are not blank, each made Clean. It can be ranged over
// once. Ask Err afterwards.
func (f *File) WholeLines() iter.Seq[WholeLine] {
	return func(yield func(WholeLine) bool) {
		var pieces []byte
		for line := range f.Lines() {
			text := line.Text
			if line.Continued || line.unfinished {
				pieces = append(pieces, text...)
				text = pieces
			}
			if len(text) > maxLineBytes {
				f.err = f.Limitf(line.Number, "the line is past the limit of %d MiB", maxLineBytes>>20)
				return
			}
			if line.unfinished {
				continue
			}
			clean := Clean(text)
			pieces = nil
			if clean != "" && !yield(WholeLine{line.Number, clean}) {
				return
			}
		}
	}
}

// Clean trims text and removes the differences that no reader of it can see: it composes
// accents, makes typographic spaces and full-width digits plain, and drops invisible marks. Unlike Plain,
// it keeps names such as a and a’ apart.
func Clean(text []byte) string {
	clean, ascii := toUTF8(text)
	if !ascii {
		clean = norm.NFC.String(strings.Map(visible, clean))
	}
	const endOfFile = "\x1a" // as DOS marks it
	return strings.TrimSpace(strings.TrimSuffix(clean, endOfFile))
}

// visible maps a rune for strings.Map. The joiners U+200C and U+200D stay, as they are part
// of the spelling in some scripts.
func visible(r rune) rune {
	switch {
	case strings.ContainsRune("\ufeff\u00ad\u2060\u200b\u200e\u200f", r), r >= '\u202a' && r <= '\u202e':
		return -1
	case unicode.Is(unicode.Zs, r):
		return ' '
	case r >= '０' && r <= '９':
		return r - '０' + '0'
	}
	return r
}

// IsTitle reports whether a line reads as prose, and not as data with a word in it: it has a
// word of three letters or more, and no two numbers side by side.
func IsTitle(text string) bool {
	worded, afterNumber := false, false
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 0x80 && gaps[r] != 0 }) {
		number := Integers.Datum(word)
		if number && afterNumber {
			return false
		}
		afterNumber = number
		worded = worded || letters(word) >= 3 && isWord(word)
	}
	return worded
}
