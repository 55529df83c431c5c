package lists

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hatcheck/internal/textfile"
)

// This file reads the letters that are not written as digits.

// forecasts are the letters of football pools: a home win, a draw and an away win.
const forecasts = "1Xx2"

// isForecast reports whether a line holds whole words of forecasts, with a draw among them.
func (r letterReader) isForecast(line []textfile.Field) bool {
	letters := ""
	for _, field := range line {
		letters += field.Text
	}
	return strings.ContainsAny(letters, "Xx") && len(letters)%len(r.space) == 0 ||
		slices.ContainsFunc(line, func(f textfile.Field) bool { return len(f.Text) == len(r.space) && strings.ContainsAny(f.Text, "Xx") })
}

// forecastsToDigits reads X as 0. A match with two outcomes may have any two of the three
// letters, and there 2 takes the digit that is left.
func (r letterReader) forecastsToDigits(words []textfile.Field) {
	r.Notef("The words of %s were read as football pools: X is 0.", r.Name)
	for i := range words {
		words[i].Text = strings.NewReplacer("X", "0", "x", "0").Replace(words[i].Text)
	}
	for place, letters := range r.space {
		occurs := func(digit byte) bool {
			return slices.ContainsFunc(words, func(word textfile.Field) bool { return word.Text[place] == digit })
		}
		free := slices.DeleteFunc([]byte("01"), occurs)
		if letters > 2 || len(free) == 0 || !occurs('2') {
			continue
		}
		r.Notef("Place %d has two letters, so its 2 was read as %c.", place+1, free[0])
		for i, word := range words {
			if word.Text[place] == '2' {
				words[i].Text = word.Text[:place] + string(free[:1]) + word.Text[place+1:]
			}
		}
	}
}

// gapElement matches 0*Z(3), Z(3), Z(3)^0 and Z(2^2)^2.
var gapElement = regexp.MustCompile(`(0\*)?Z\((\d(?:\^\d)?)\)(?:\^(\d{1,9}))?`)

// gapPowers holds, for each field, the letters that stand for the powers of GAP's primitive
// element. Beyond the prime fields a letter's digits in base p are the coefficients of a
// polynomial in that element, which is a root of the Conway polynomial.
var gapPowers = map[string]string{
	"2": "1", "3": "12", "5": "1243", "7": "132645",
	"4": "123", "2^2": "123", "8": "1243675", "2^3": "1243675", "9": "13472685", "3^2": "13472685",
}

// usesGAP reports whether a file begins with field elements, outside its comments.
func usesGAP(head []byte) bool {
	for line := range strings.Lines(string(head)) {
		if data, _, _ := strings.Cut(line, "#"); gapElement.MatchString(data) {
			return true
		}
	}
	return false
}

func gapToDigits(text []byte) []byte {
	return gapElement.ReplaceAllFunc(text, func(element []byte) []byte {
		parts := gapElement.FindSubmatch(element)
		zero, powers := len(parts[1]) > 0, gapPowers[string(parts[2])]
		exponent, err := strconv.Atoi(string(parts[3]))
		if err != nil {
			exponent = 1 // none was written
		}
		switch {
		case powers == "":
			return element
		case zero:
			return []byte{'0'}
		}
		return []byte{powers[exponent%len(powers)]}
	})
}
