package main

import (
	"errors"
	"strings"
	"testing"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/batch/sweep"
)

// FuzzRanges demands that the words of a sweep are refused as bad input, or stand for a
// bounded number of command lines that each have as many words.
func FuzzRanges(f *testing.F) {
	for _, text := range []string{"perfect 1..3 1..2", "pairing 5 -1..1..2,1 --torus 4..8x8", "3..1", "-9223372036854775808..9223372036854775807"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 100 || strings.Contains(text, "\x00") { // no argument can hold a zero byte
			return
		}
		words := strings.Split(text, " ")
		lines, err := expandRanges(words)
		if errors.As(err, new(claim.InputError)) || errors.As(err, new(claim.LimitError)) {
			return
		} else if err != nil || len(lines) < 1 || len(lines) > sweep.MaxUnits {
			t.Fatalf("%d lines, and the error %v", len(lines), err)
		}
		for _, line := range lines {
			if len(line) != len(words) {
				t.Fatalf("%q became %q", words, line)
			}
		}
	})
}
