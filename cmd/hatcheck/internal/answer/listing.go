package answer

import (
	"fmt"
	"strings"
)

// MostListed is the number of entries up to which a witness is small enough to print.
const MostListed = 32

// listingWidth keeps a listing within an ordinary terminal.
const listingWidth = 100

// List shows a small witness after a title, on as many lines as its entries need.
func (r *Report) List(title string, entries []string) {
	if len(entries) == 0 {
		entries = []string{"(none)"}
	}
	line := title + ":"
	indent := strings.Repeat(" ", len(line))
	for i, entry := range entries {
		if i > 0 && len(line)+1+len(entry) > listingWidth {
			r.Solution = append(r.Solution, line)
			line = indent
		}
		line += " " + entry
	}
	r.Solution = append(r.Solution, line)
}

// ListPairs shows pairs of numbers, unless they are many.
func (r *Report) ListPairs(title string, pairs [][2]int) {
	if len(pairs) > MostListed {
		return
	}
	var entries []string
	for _, pair := range pairs {
		entries = append(entries, fmt.Sprintf("(%d,%d)", pair[0], pair[1]))
	}
	r.List(title, entries)
}
