package certfile

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"
)

func TestReadingAheadChangesNeitherTextNorError(t *testing.T) {
	text := make([]byte, (blocksAhead+3)*blockBytes+1)
	if _, err := rand.NewChaCha8([32]byte{}).Read(text); err != nil {
		t.Fatal(err)
	}
	for _, length := range []int{0, 1, blockBytes, 2 * blockBytes, len(text)} {
		for _, end := range []error{io.EOF, io.ErrUnexpectedEOF} {
			ahead := newReadAhead(io.MultiReader(iotest.HalfReader(bytes.NewReader(text[:length])), iotest.ErrReader(end)))
			got, err := io.ReadAll(ahead)
			ahead.stop()
			if !bytes.Equal(got, text[:length]) || errors.Is(err, end) == errors.Is(end, io.EOF) {
				t.Errorf("%d bytes and %v came as %d and %v", length, end, len(got), err)
			}
		}
	}
}
