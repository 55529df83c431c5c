package prooflog

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime"
)

// spillAt is the size from which a log moves out of memory.
const spillAt = 4 << 20

// A spool is text whose head is in a temporary file and whose tail is in memory.
type spool struct {
	file    *os.File
	written int64
	buffer  []byte
	err     error
}

func (s *spool) spill() {
	if len(s.buffer) < spillAt {
		return
	}
	if s.err == nil {
		if err := s.write(); err != nil {
			s.err = fmt.Errorf("cannot keep a long proof in %s; set TMPDIR to a folder with room: %w", os.TempDir(), err)
		}
	}
	s.buffer = s.buffer[:0]
}

func (s *spool) write() (err error) {
	if s.file == nil {
		if s.file, err = TemporaryFile(s); err != nil {
			return err
		}
	}
	n, err := s.file.Write(s.buffer)
	s.written += int64(n)
	return err
}

// TemporaryFile opens a file that goes away with its owner, or with the process.
func TemporaryFile[T any](owner *T) (*os.File, error) {
	file, err := os.CreateTemp("", "hatcheck-proof-*")
	// A file without a name is freed even after kill -9. Windows refuses that,
	// so there it is removed once the owner is out of reach.
	if err == nil && os.Remove(file.Name()) != nil {
		runtime.AddCleanup(owner, func(file *os.File) {
			_ = file.Close() // nobody is left to tell
			_ = os.Remove(file.Name())
		}, file)
	}
	return file, err
}

func (s *spool) reader() io.Reader {
	if s.file == nil {
		return bytes.NewReader(s.buffer)
	}
	return io.MultiReader(io.NewSectionReader(s.file, 0, s.written), bytes.NewReader(s.buffer))
}
