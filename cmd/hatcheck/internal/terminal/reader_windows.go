package terminal

import "io"

// ReaderHasGone is false, since here only a write shows that nobody reads a pipe any more.
func ReaderHasGone(io.Writer) bool { return false }
