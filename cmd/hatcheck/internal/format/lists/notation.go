package lists

import (
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

// The ways to write the words of a set.
const (
	// bits are n digits to a word, together, apart or in groups.
	bits = "bits"
	// unpadded words are binary numerals, which may lack their leading zeros.
	unpadded = "binary"
	// unpaddedDigits is the same in any space.
	unpaddedDigits = "unpadded"
	decimal        = "decimal"
	hex            = "hex"
)

// Notations are the values of Options.Words.
var Notations = []string{bits, unpadded, unpaddedDigits, decimal, hex}

// A layout is how a file writes its words.
type layout struct {
	notation string
	// indexed says that each line begins with its row number.
	indexed bool
}

// MadeOf reports whether the text is not empty, and has only these characters.
func MadeOf(text, alphabet string) bool {
	for i := range len(text) {
		if strings.IndexByte(alphabet, text[i]) < 0 {
			return false
		}
	}
	return text != ""
}

const (
	// DecimalDigits is an alphabet for MadeOf.
	DecimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
)

// numeral takes a prefix 0x or 0b off a field. The base is 0 if there is none.
func numeral(text, notation string) (digits string, base int) {
	switch {
	case len(text) > 2 && text[0] == '0' && text[1]|0x20 == 'x':
		return text[2:], 16
	case len(text) > 2 && text[0] == '0' && text[1] == 'b' && notation != hex && MadeOf(text[2:], "01"):
		return text[2:], 2
	}
	return textfile.Whole(text), 0
}

// wordSyntax takes any numeral for data, so that a wrong one is an error and never a title.
func wordSyntax(n int, notation string) textfile.Syntax {
	noun := map[string]string{bits: "a 0/1 word", unpadded: "a binary numeral", decimal: "a decimal numeral", hex: "a hexadecimal numeral"}
	return textfile.Syntax{
		Noun: noun[notation],
		Datum: func(text string) bool {
			digits, base := numeral(text, notation)
			return MadeOf(digits, DecimalDigits) || (base == 16 || notation == hex) && MadeOf(digits, hexDigits)
		},
		Sure: func(text string) bool { return n > 2 && len(text) == n && MadeOf(text, "01") },
	}
}

// layoutOf tells the layout from the first lines. A later line that does not fit is an error.
func layoutOf(in Source, n int) (layout, error) {
	lines := in.Sample(wordSyntax(n, hex))
	// Column names such as a, b, c or d1, d2 pass for hexadecimal.
	if len(lines) > 0 && survey(lines[:1], n).named == len(lines[0]) && survey(lines[1:], n).lettered == 0 {
		lines = lines[1:]
	}
	found := layout{notation: in.Words, indexed: len(lines) > 1 && textfile.Indexed(lines)}
	for _, line := range lines {
		// The rest of the line must be one word, and a lone numeral beside a count must have a header over it.
		rest := survey([][]textfile.Field{line[1:]}, n)
		found.indexed = found.indexed && (rest.wholeLines == 1 && n > 1 || len(line) == 2 && lines[0][0].Line > 1 && len(lines) > 2)
	}
	if found.indexed {
		in.NoteIndex()
		for i := range lines {
			lines[i] = lines[i][1:]
		}
	}
	var err error
	switch in.Words {
	case "":
		found.notation, err = guessNotation(in, lines, n)
	case unpaddedDigits:
		found.notation = unpadded
	case bits, unpadded, decimal, hex:
	default:
		err = claim.Inputf("--words must be one of %s, not %.40q", strings.Join(Notations, ", "), in.Words)
	}
	return found, err
}

// A tally counts the fields of a sample by their looks.
type tally struct {
	fields     int
	zeroOne    int // of 0s and 1s only
	single     int // 0 or 1
	full       int // n bits
	padded     int // of 0s and 1s, with a leading zero
	long       int // of 0s and 1s, more than n
	lettered   int
	named      int // beginning with a letter
	prefixed   int
	wholeLines int // lines of n bits in all
	short      textfile.Field
}

func survey(lines [][]textfile.Field, n int) (c tally) {
	count := func(counter *int, holds bool) {
		if holds {
			*counter++
		}
	}
	for _, line := range lines {
		length, before := 0, c.fields-c.zeroOne
		for _, field := range line {
			digits, base := numeral(field.Text, "")
			zeroOne := base == 0 && MadeOf(digits, "01")
			c.fields, length = c.fields+1, length+len(digits)
			count(&c.zeroOne, zeroOne)
			count(&c.single, zeroOne && len(digits) == 1)
			count(&c.full, zeroOne && len(digits) == n)
			count(&c.long, zeroOne && len(digits) > n)
			count(&c.padded, zeroOne && len(digits) > 1 && digits[0] == '0')
			count(&c.lettered, base == 0 && !MadeOf(digits, DecimalDigits))
			count(&c.named, base == 0 && digits[0] > '9')
			count(&c.prefixed, base != 0)
			if zeroOne && len(digits) < n && c.short.Text == "" {
				c.short = field
			}
		}
		count(&c.wholeLines, length == n && c.fields-c.zeroOne == before)
	}
	return c
}

func guessNotation(in Source, lines [][]textfile.Field, n int) (string, error) {
	c := survey(lines, n)
	allBits := c.zeroOne == c.fields
	// Short fields are a word's bits in groups if each line adds up to one word.
	grouped := c.single == c.fields || c.wholeLines == len(lines) && len(lines) != 1
	lostZeros := allBits && c.short.Text != "" && c.padded+c.long == 0 && !grouped
	switch {
	case lostZeros:
		return "", in.Errorf(c.short.Line, "%s has fewer than %d bits: leading zeros seem to be missing, as after a spreadsheet; "+
			"--words binary puts them back, and --words decimal reads decimal numerals", strconv.Quote(c.short.Text), n)
	case allBits, c.full > 0, c.single > 2: // a set holds the numbers 0 and 1 only once
		return bits, nil
	case c.lettered > 0:
		in.Notef("The words of %s were read as hexadecimal numerals.", in.Name)
		return hex, nil
	case c.prefixed == 0:
		in.Notef("The words of %s were read as decimal numerals; --words hex says otherwise.", in.Name)
	}
	return decimal, nil
}
