package terminal

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheCutsBetweenWritesDoNotMatter(t *testing.T) {
	const text, want = "≤ 𝔽\u009b\x1b[2K\n", `≤ 𝔽\u009b\u001b[2K` + "\n"
	for cut := range len(text) {
		var printed strings.Builder
		stream := NewStream("the screen", &printed)
		fmt.Fprint(stream, text[:cut])
		fmt.Fprint(stream, text[cut:])
		if printed.String() != want {
			t.Errorf("cut at %d, it prints %q", cut, &printed)
		}
	}
}

func TestDataKeepsItsBytes(t *testing.T) {
	var printed strings.Builder
	fmt.Fprint(ForData(NewStream("a pipe", &printed)), "a\x1b\xff")
	if printed.String() != "a\x1b\xff" {
		t.Errorf("it prints %q", &printed)
	}
}
