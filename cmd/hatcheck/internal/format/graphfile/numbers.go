package graphfile

import (
	"regexp"
	"strconv"
	"strings"

	"hatcheck/internal/lazy"
)

// longestNatural is the number of digits that an int surely holds.
const longestNatural = 18

// cutDigits splits text after its leading digits.
func cutDigits(text string) (digits, rest string) {
	end := 0
	for end < len(text) && text[end] >= '0' && text[end] <= '9' {
		end++
	}
	return text[:end], text[end:]
}

// digitPair reads two runs of digits with spaces, or one comma or semicolon, between them. Nearly
// every line of a large file has this form, so it is read without a regular expression.
func digitPair(text string) (first, second string, ok bool) {
	first, rest := cutDigits(text)
	gap, marks := 0, 0
	for ; gap < len(rest) && strings.IndexByte(" \t,;", rest[gap]) >= 0; gap++ {
		if rest[gap] == ',' || rest[gap] == ';' {
			marks++
		}
	}
	second, rest = cutDigits(rest[gap:])
	return first, second, first != "" && second != "" && marks <= 1 && rest == ""
}

func naturalPair(text string) (u, v int, ok bool) {
	first, second, ok := digitPair(text)
	if !ok || max(len(first), len(second)) > longestNatural {
		return 0, 0, false
	}
	u, _ = strconv.Atoi(first) // short, and all digits
	v, _ = strconv.Atoi(second)
	return u, v, true
}

const (
	natural = `(\d+(?:\.0*)?)`
	link    = `\s*(?:<->|->|--|[-‐‑‒–—→↔])\s*`
)

var (
	// onePair is two numbers as a row of a list: perhaps after e, a bullet or a row number.
	onePair = lazy.Regexp(`^(?:e\s+|[-*•]\s+|\d+[.)]\s+)?` + natural + `(?:` + link + `|\s*[,;]\s*|\s+)` + natural + `\s*(?:\{\}|[,;])?$`)
	// pairForms are the ways to write several pairs on a line: 1-2, 2-3 or 1,2 2,3 or 1 2; 2 3.
	pairForms = []func() *regexp.Regexp{
		lazy.Regexp(`^(\d+)` + link + `(\d+)(?:[,;.]?$|\s*[,;]\s*|\s+)`),
		lazy.Regexp(`^(\d+),\s?(\d+)(?:[;.]?$|\s*;\s*|\s+)`),
		lazy.Regexp(`^(\d+) (\d+)(?:[,;.]?$|\s*[,;]\s*)`),
	}
)

// numberPairs reads a line that is made of pairs of numbers. It gives nil for any other.
func numberPairs(text string) (pairs [][2]string) {
	if found := onePair().FindStringSubmatch(text); found != nil {
		return [][2]string{{found[1], found[2]}}
	}
	for _, form := range pairForms {
		pairs = pairs[:0]
		rest := text
		for rest != "" && len(pairs) <= maxLines {
			found := form().FindStringSubmatch(start(rest))
			if found == nil {
				break
			}
			pairs = append(pairs, [2]string{found[1], found[2]})
			rest = rest[len(found[0]):]
		}
		if rest == "" {
			return pairs
		}
	}
	return nil
}
