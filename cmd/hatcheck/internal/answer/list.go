package answer

import (
	"fmt"
	"strings"
)

// Listed words the first items of a list, as in "1, 2 and 3" or "1, 2 or 7 more".
func Listed[T any](items []T, most int, conjunction string, word func(T) string) string {
	var words []string
	for _, item := range items[:min(len(items), most)] {
		words = append(words, word(item))
	}
	if more := len(items) - most; more > 0 {
		words = append(words, fmt.Sprint(more, " more"))
	}
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
