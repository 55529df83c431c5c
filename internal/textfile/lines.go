package textfile

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
)

// pieceBytes is how much of one line is held at a time.
const pieceBytes = 1 << 20

// A Line is a line without its ending. One of more than 1 MiB comes in several
// pieces with the same Number, cut after a space or a comma.
type Line struct {
	Number int
	// Text is valid only until the next line is asked for.
	Text []byte
	// Continued marks each piece of a line but the first.
	Continued bool
	// unfinished marks each piece but the last.
	unfinished bool
}

// Lines yields every line, blank ones too, whether LF, CRLF or CR ends it. It can be
// ranged over once. Ask Err afterwards.
func (f *File) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		buffer := make([]byte, 0, headBytes) // the start of a line whose end has not been read
		number, continued, afterCR := 1, false, false
		for f.err == nil {
			n, err := f.text.Read(buffer[len(buffer):cap(buffer)])
			err = cmp.Or(f.ctx.Err(), err)
			if err != nil && !errors.Is(err, io.EOF) {
				f.err = f.unreadable(err)
				return
			}
			n, afterCR = unifyEndings(buffer[len(buffer):][:n], afterCR)
			rest := buffer[:len(buffer)+n]
			for from := len(buffer); ; from = 0 {
				end := bytes.IndexByte(rest[from:], '\n')
				if end < 0 {
					break
				}
				if !yield(Line{Number: number, Text: rest[:from+end], Continued: continued}) {
					return
				}
				rest = rest[from+end+1:]
				number++
				continued = false
			}
			switch {
			case err != nil:
				if len(rest) > 0 || continued {
					yield(Line{Number: number, Text: rest, Continued: continued})
				}
				return
			case len(rest) == pieceBytes:
				cut := bytes.LastIndexAny(rest, " \t,;") + 1
				if cut == 0 {
					cut = len(rest) // one long token, such as a graph in graph6
				}
				if !yield(Line{Number: number, Text: rest[:cut], Continued: continued, unfinished: true}) {
					return
				}
				rest = rest[cut:]
				continued = true
			case len(rest) == cap(buffer):
				buffer = make([]byte, 0, 2*cap(buffer))
			}
			buffer = append(buffer[:0], rest...)
		}
	}
}

// Err is the fault, if any, that ended Lines early.
func (f *File) Err() error { return f.err }

// unifyEndings turns CR and CRLF into LF in place. afterCR carries a CRLF across blocks.
func unifyEndings(block []byte, afterCR bool) (kept int, endsInCR bool) {
	for rest := block; len(rest) > 0; {
		if afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var text []byte
		text, rest, afterCR = bytes.Cut(rest, []byte{'\r'})
		kept += copy(block[kept:], text)
		if afterCR {
			block[kept] = '\n'
			kept++
		}
	}
	return kept, afterCR
}
