package main

import (
	"context"
	"io"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/atomicfile"
	"hatcheck/cmd/hatcheck/internal/format/vipr"
)

func init() {
	proofExports[".vipr"] = func(ctx context.Context, c *claim.Certificate, path string) ([]string, error) {
		var shows string
		err := atomicfile.Write(path, func(w io.Writer) (err error) {
			shows, err = vipr.Write(ctx, w, c)
			return err
		})
		return []string{
			path + " shows that " + shows + ".",
			"It leaves out the witness, and that those rows state the question.",
		}, err
	}
}
