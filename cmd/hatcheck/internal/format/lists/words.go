package lists

import (
	"context"
	"encoding/binary"
	"strconv"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

// A wordReader streams words into a set, and holds nothing else that grows.
type wordReader struct {
	Source
	layout
	set   claim.VertexSet
	words int64

	// A word whose bits come apart is gathered here, starting at the field first.
	partial uint64
	length  int
	first   textfile.Field
}

// readBinaryWords reads a set of vertices of the n-cube, in any of the Notations.
func readBinaryWords(n int, in Source) (claim.Witness, error) {
	set, err := claim.NewVertexSet(n)
	if err != nil {
		return nil, err
	}
	r := wordReader{Source: in, set: set}
	if r.layout, err = layoutOf(in, n); err != nil {
		return nil, err
	}
	syntax, plain := wordSyntax(n, r.notation), r.notation == bits && !r.indexed
	for line := range in.Lines() {
		if plain && r.words > 0 && r.length == 0 && !line.Continued {
			if v, ok := plainWord(line.Text, n); ok {
				r.add(v, line.Number)
				continue
			}
		}
		if err := r.readLine(line, syntax); err != nil {
			return nil, err
		}
	}
	switch {
	case in.Err() != nil:
		return nil, in.Err()
	case r.length > 0:
		return nil, r.wrongLength()
	case r.words == 0:
		return nil, in.Empty("words")
	}
	return set, nil
}

// plainWord reads a line that is just one word, with its bits together or a separator
// after each. Large files consist of these.
func plainWord(text []byte, n int) (v uint64, ok bool) {
	const ones = 0x0101010101010101
	var stray uint64
	switch len(text) {
	case n:
		for ; len(text) >= 8; text = text[8:] {
			eight := binary.LittleEndian.Uint64(text) ^ '0'*ones
			stray |= eight &^ ones
			v = v<<8 | eight*0x8040201008040201>>56 // gathers the low bit of each byte
		}
		for _, c := range text {
			v, stray = v<<1|uint64(c&1), stray|uint64(c^'0')>>1
		}
	case 2*n - 1:
		separator := text[1]
		if separator != ' ' && separator != ',' && separator != ';' && separator != '\t' {
			return 0, false
		}
		for ; len(text) > 1; text = text[2:] {
			v, stray = v<<1|uint64(text[0]&1), stray|uint64((text[0]^'0')>>1|(text[1]^separator))
		}
		v, stray = v<<1|uint64(text[0]&1), stray|uint64(text[0]^'0')>>1
	default:
		return 0, false
	}
	return v, stray == 0
}

func (r *wordReader) add(v uint64, line int) {
	vertex := claim.Vertex(v)
	r.words++
	if r.set.Has(vertex) {
		r.Notef("The word %s on line %d of %s is repeated, and counts once.", vertex.Word(r.set.N), line, r.Name)
	}
	r.set.Add(vertex)
}

func (r *wordReader) readLine(line textfile.Line, syntax textfile.Syntax) error {
	fields, err := r.Fields(line, syntax)
	if err != nil {
		return err
	}
	if r.indexed && len(fields) > 0 && !line.Continued {
		fields = fields[1:]
	}
	for _, field := range fields {
		if digits, base := numeral(field.Text, r.notation); r.notation == bits && base == 0 {
			err = r.readBits(field, digits)
		} else {
			err = r.readNumeral(field, digits, base)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *wordReader) readBits(field textfile.Field, digits string) error {
	// A word ends at a bracket, and at the end of a line unless a bracket opened it.
	ends := textfile.Opening | textfile.Closing
	if r.first.Before&textfile.Opening == 0 {
		ends |= textfile.Newline
	}
	if r.length == 0 {
		r.first = field
	} else if field.Before&ends != 0 || len(digits) >= r.set.N {
		return r.wrongLength()
	}
	for i := range len(digits) {
		if digits[i]|1 != '1' {
			return r.Errorf(field.Line, "%s is not made of 0s and 1s, as the other words are; for numerals, give --words decimal or --words hex", textfile.Quote(field.Text))
		}
		r.partial = r.partial<<1 | uint64(digits[i]&1)
	}
	r.length += len(digits)
	switch {
	case r.length > r.set.N:
		return r.wrongLength()
	case r.length == r.set.N:
		r.add(r.partial, field.Line)
		r.partial, r.length = 0, 0
	}
	return nil
}

func (r *wordReader) wrongLength() error {
	word := r.first.Text
	if len(word) < r.length && r.length <= 64 {
		word = strconv.FormatUint(r.partial|1<<r.length, 2)[1:]
	}
	hint := ""
	if r.length < r.set.N {
		hint = "; if leading zeros are missing give --words binary, and for numerals --words decimal"
	}
	return r.Errorf(r.first.Line, "the word %s has %d bits, not %d%s", textfile.Quote(word), r.length, r.set.N, hint)
}

func (r *wordReader) readNumeral(field textfile.Field, digits string, base int) error {
	if r.length > 0 {
		return r.wrongLength()
	}
	switch {
	case base != 0:
	case r.notation == unpadded:
		base = 2
	case r.notation == decimal:
		base = 10
	default:
		base = 16
	}
	v, err := strconv.ParseUint(digits, base, r.set.N)
	if err != nil {
		return r.Errorf(field.Line, "%s, read in base %d, is not among the vertices 0..%d of the %d-cube; --words names the notation",
			textfile.Quote(field.Text), base, uint64(1)<<r.set.N-1, r.set.N)
	}
	r.add(v, field.Line)
	return nil
}

// wordsBetweenPolls takes about a millisecond to write.
const wordsBetweenPolls = 1 << 16

// WriteWords writes a set of vertices or a recipe for one, a word on each line.
func WriteWords(ctx context.Context, out Sink, w claim.Witness) error {
	set, err := certify.Expand(ctx, w)
	if err != nil {
		return err
	}
	var line [33]byte
	line[32] = '\n'
	written := 0
	for v := range set.All() {
		written++
		if written%wordsBetweenPolls == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		for i := range 4 { // spreads each byte of v over eight digits
			spread := uint64(v>>(24-8*i)&0xff) * 0x8040201008040201 >> 7 & 0x0101010101010101
			binary.LittleEndian.PutUint64(line[8*i:], spread|0x3030303030303030)
		}
		if _, err := out.Write(line[32-set.N:]); err != nil {
			return err
		}
	}
	return nil
}
