// Package certfile opens and saves certificates by path. A Keeper saves so that a file
// only ever gets better.
package certfile

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/atomicfile"
)

// Save writes a certificate atomically, gzipped if the path ends in .gz.
func Save(path string, c *claim.Certificate) error {
	return atomicfile.WritePacked(path, func(w io.Writer) error { return claim.Write(w, c) })
}

// Verify reads and checks a certificate; "-" is standard input. Its proof, if it
// has one, reads the file again each time that it is ranged over.
func Verify(ctx context.Context, path string) (c *claim.Certificate, evidence claim.Evidence, err error) {
	c, err = openChecked(path, func(c *claim.Certificate) (err error) {
		evidence, err = certify.Verify(ctx, c)
		return err
	})
	return c, evidence, err
}

func read(path string, use func(*claim.Certificate) error) error {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return claim.Inputf("%s", strings.TrimPrefix(err.Error(), "open "+path+": "))
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return claim.Inputf("this is a folder; name the certificates in it, as in %s", filepath.Join(path, "*.json"))
		}
	}
	text, release, err := asWritten(file)
	if err != nil {
		return err
	}
	defer release()
	c, err := claim.Read(text)
	if err != nil {
		return err
	}
	return use(c)
}
