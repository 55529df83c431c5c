// Package quote keeps users' text from acting as anything but text. The name of a vertex or
// of a file may come from a stranger's certificate, and must neither steer the terminal, nor
// forge a line of the output, nor run when a hint is pasted into a shell.
package quote

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line escapes the control codes in a text, line ends among them.
func Line(text string) string { return escape(text, steers) }

// Lines escapes the control codes in a text, but for line ends. JSON keeps its meaning, since
// the escapes are its own.
func Lines(text string) string {
	return escape(text, func(r rune) bool { return r != '\n' && steers(r) })
}

// steers holds for what can erase, hide or reorder the text that a terminal shows.
func steers(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func escape(text string, unsafe func(rune) bool) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1: // to a terminal with 8-bit codes, a stray byte may be one
			fmt.Fprintf(&escaped, `\x%02x`, text[0])
		case unsafe(r):
			fmt.Fprintf(&escaped, `\u%04x`, r)
		default:
			escaped.WriteRune(r)
		}
		text = text[size:]
	}
	return escaped.String()
}

// Paragraph joins lines, each escaped as by Line.
func Paragraph(lines []string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = Line(line)
	}
	return strings.Join(escaped, "\n")
}
