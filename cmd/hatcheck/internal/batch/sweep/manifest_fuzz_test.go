package sweep

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"hatcheck/claim"
)

// FuzzManifest demands that a folder is refused as bad input, or opens with nothing done.
func FuzzManifest(f *testing.F) {
	for _, name := range []string{"cases", "family", "range"} {
		text, err := os.ReadFile(filepath.Join("testdata", "version1", name, manifestName))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	path := f.TempDir()
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := os.WriteFile(filepath.Join(path, manifestName), text, 0o666); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		folder, err := Open(ctx, path)
		switch {
		case err == nil && folder.Status()[Waiting] != folder.Units:
			t.Fatalf("the folder is empty, but: %v", folder.Status())
		case err != nil && ctx.Err() == nil && !errors.As(err, new(claim.InputError)) && !errors.As(err, new(claim.LimitError)):
			t.Fatal(err)
		}
	})
}
