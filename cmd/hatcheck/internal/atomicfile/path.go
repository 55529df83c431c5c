package atomicfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hatcheck/claim"
)

// mostLinks is Linux's limit on a chain of symbolic links.
const mostLinks = 40

// resolve follows a path's symbolic links, even to a file that does not exist yet, so that a
// write leaves them in place. It stops at the name of an open descriptor, such as /dev/fd/1.
func resolve(path string) (string, error) {
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		next, err := os.Readlink(path)
		if err != nil || namesDescriptor(path) {
			return path, nil
		}
		if !filepath.IsAbs(next) {
			next = folder + string(filepath.Separator) + next // Join would cancel a link against ..
		}
		path = next
	}
	return "", &fs.PathError{Op: "open", Path: path, Err: errors.New("its symbolic links go round in a circle")}
}

// namesDescriptor takes a path whose folder has no links.
func namesDescriptor(path string) bool {
	folder := filepath.Dir(path)
	return folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}

// IsStream reports whether a path can be written only once, and not read back: a device, a pipe,
// or an open descriptor such as /dev/stdout, even if that leads to a regular file.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	if !info.Mode().IsRegular() {
		return true
	}
	target, err := resolve(path)
	return err == nil && namesDescriptor(target)
}

// IsOpenAs reports whether a path leads to an open file.
func IsOpenAs(path string, file *os.File) bool {
	named, err := os.Stat(path)
	if err != nil {
		return false
	}
	open, err := file.Stat()
	return err == nil && os.SameFile(named, open)
}

// Overwrites reports whether writing to a path would spoil another file, which need not exist
// yet. The other's name may be spelt differently, or be - for standard input.
func Overwrites(path, other string) bool {
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.Mode().IsRegular():
		return false
	case other == "-":
		return IsOpenAs(path, os.Stdin)
	case err == nil:
		otherInfo, err := os.Stat(other)
		return err == nil && os.SameFile(info, otherInfo)
	}
	first, firstErr := resolve(path)
	second, secondErr := resolve(other)
	if firstErr != nil || secondErr != nil || filepath.Base(first) != filepath.Base(second) {
		return false
	}
	firstFolder, firstErr := os.Stat(filepath.Dir(first))
	secondFolder, secondErr := os.Stat(filepath.Dir(second))
	return firstErr == nil && secondErr == nil && os.SameFile(firstFolder, secondFolder)
}

// IsRegular reports whether a path leads to a regular file. Unlike a pipe, that comes to an
// end, and can be read twice.
func IsRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// MakeFolder makes a folder and those above it, unless they exist. A fault is a claim.InputError.
func MakeFolder(path string) error {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return claim.Inputf("cannot make the folder %s: %v", path, errors.Unwrap(err))
	}
	return nil
}
