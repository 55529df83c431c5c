package claim

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Doubling the spaces keeps a line from the quick way of reading short numbers.
func TestShortNumbersAreReadLikeAnyOthers(t *testing.T) {
	word := rapid.SampledFrom([]string{"0", "7", "10", "99", "07", "100", "-3", "-", "1x", "x1", ":", "/", "9:", "", "by", "by sum"})
	rapid.Check(t, func(t *rapid.T) {
		line := "5 case 4 counts " + strings.Join(rapid.SliceOfN(word, 0, 4).Draw(t, "words"), " ")
		line += rapid.SampledFrom([]string{"", " by", " by see 3 12"}).Draw(t, "end")
		var quick, slow Step
		quickErr, slowErr := quick.parse([]byte(line)), slow.parse([]byte(strings.ReplaceAll(line, " ", "  ")))
		if (quickErr == nil) != (slowErr == nil) || slowErr == nil && !bytes.Equal(quick.Append(nil), slow.Append(nil)) {
			t.Fatalf("%q gives %v, %v; word by word %v, %v", line, quick.Case, quickErr, slow.Case, slowErr)
		}
	})
}
