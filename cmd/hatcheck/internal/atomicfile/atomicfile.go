// Package atomicfile writes files so that a reader, or a crash, sees the old
// contents or the new and never a part.
package atomicfile

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"hatcheck/claim"
)

// Check refuses a path that Write could not write, and leaves nothing behind.
func Check(path string) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return claim.Inputf("cannot write %s: it is a folder; name a file in it", path)
	case err == nil && !info.Mode().IsRegular():
		return nil
	}
	draft, err := createBeside(target(path))
	if err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, cmp.Or(draft.Close(), os.Remove(draft.Name())))
}

// Write replaces the file with what fill writes. A device or a pipe, which cannot
// be replaced, is written to directly. A fault of the disk is a claim.InputError.
func Write(path string, fill func(io.Writer) error) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return cannotWrite(path, cmp.Or(buffered(device, fill), device.Close()))
	}
	draft, err := createBeside(target(path))
	if err != nil {
		return cannotWrite(path, err)
	}
	if info != nil {
		err = draft.Chmod(info.Mode().Perm())
	}
	if err = cmp.Or(err, buffered(draft, fill), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target(path))
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // the first fault is the one to report
	}
	return cannotWrite(path, err)
}

// WritePacked is Write, through gzip if the path ends in .gz.
func WritePacked(path string, fill func(io.Writer) error) error {
	return Write(path, func(w io.Writer) error { return Pack(path, w, fill) })
}

// Pack hands on to w what fill writes, through gzip if the path ends in .gz.
func Pack(path string, w io.Writer, fill func(io.Writer) error) error {
	if filepath.Ext(path) != ".gz" {
		return fill(w)
	}
	packed, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
	if err != nil {
		return err
	}
	return cmp.Or(fill(packed), packed.Close())
}

// target follows a symbolic link, so that the link survives.
func target(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// createBeside, unlike os.CreateTemp, gives the permissions of an ordinary new file.
func createBeside(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), ".hatcheck-"+rand.Text()+".tmp")
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func buffered(w io.Writer, fill func(io.Writer) error) error {
	out := bufio.NewWriterSize(w, 1<<16)
	if err := fill(out); err != nil {
		return err
	}
	return out.Flush()
}

// cannotWrite names the user's path in place of the draft's.
func cannotWrite(path string, err error) error {
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return claim.Inputf("cannot write %s: %v", path, fault.Err)
	}
	if fault, ok := errors.AsType[*os.LinkError](err); ok {
		return claim.Inputf("cannot write %s: %v", path, fault.Err)
	}
	return err
}
