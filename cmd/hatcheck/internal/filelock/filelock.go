// Package filelock lets the runners that share a folder keep out of each other's work. The
// system frees the locks of a runner that dies, so none is ever left to break by hand.
package filelock

import (
	"errors"
	"os"
	"path/filepath"

	"hatcheck/claim"
)

// ErrHeld says that another runner has the lock.
var ErrHeld = errors.New("another runner has the lock")

// Take locks a path, or gives ErrHeld. The file exists only until release is called. Where
// the file system has no locks it succeeds, and two runners may then do the same work.
func Take(path string) (release func(), err error) {
	for {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return nil, claim.Inputf("cannot write in %s: %v", filepath.Dir(path), errors.Unwrap(err))
		}
		locked, err := tryLock(file)
		if !locked && err == nil {
			file.Close()
			return nil, ErrHeld
		}
		if !locked || stillNamed(file) {
			return func() { remove(file) }, nil
		}
		file.Close() // its last holder removed it between our opening and our locking
	}
}

func stillNamed(file *os.File) bool {
	opened, err := file.Stat()
	if err != nil {
		return true // there is no telling, and to try again would not help
	}
	named, err := os.Stat(file.Name())
	return err == nil && os.SameFile(opened, named)
}

// remove deletes the file while it is still locked or, since Windows refuses that, afterwards.
func remove(file *os.File) {
	err := os.Remove(file.Name())
	file.Close()
	if err != nil {
		_ = os.Remove(file.Name()) // a lock file that stays does no harm
	}
}
