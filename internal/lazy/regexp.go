// Package lazy puts off work that few runs need. Compiling the patterns of every file format
// at start-up takes longer than answering a small question.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp gives a function that compiles a pattern on its first call, and panics if it is malformed.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
