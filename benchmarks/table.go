package benchmarks

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A table's first line is its header.
type table [][]string

// writeMarkdown aligns the columns, so that the table reads well on a terminal too.
func (t table) writeMarkdown(w io.Writer) {
	rule := slices.Repeat([]string{"---"}, len(t[0]))
	for _, line := range t {
		for i, cell := range line {
			rule[i] = strings.Repeat("-", max(len(rule[i]), utf8.RuneCountInString(cell)))
		}
	}
	for _, line := range slices.Concat(t[:1], table{rule}, t[1:]) {
		for i, cell := range line {
			fmt.Fprintf(w, "| %-*s ", len(rule[i]), cell)
		}
		fmt.Fprintln(w, "|")
	}
}

func (t table) writeCSV(w io.Writer) error { return csv.NewWriter(w).WriteAll(t) }

// figure gives two significant digits, or all those before the point, and at most four after it.
func figure(x float64) string {
	if x <= 0 {
		return "0"
	}
	// The factor gives 9.99 the digits of the 10 that it rounds to.
	exponent := int(math.Floor(math.Log10(x * 1.005)))
	decimals := min(max(1-exponent, 0), 4)
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

func exact(seconds float64) string { return strconv.FormatFloat(seconds, 'f', 6, 64) }

func optional(n *big.Int) string {
	if n == nil {
		return ""
	}
	return n.String()
}
