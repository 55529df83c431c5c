package sweep

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/atomicfile"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
)

// witnesses are those that the runners on a folder have found for one question. Each value has a
// file of its own, so no runner can replace a better one. It is safe for concurrent use.
type witnesses struct {
	question claim.Question
	dir      string

	mu sync.Mutex
	// verified is the best among the files, as they were when they had this listing.
	verified *claim.Certificate
	listing  string
}

// best is a certificate for the best valid witness, and holds nothing if there is none.
func (w *witnesses) best() *claim.Certificate {
	w.mu.Lock()
	defer w.mu.Unlock()
	paths, listing := w.list()
	if w.verified != nil && listing == w.listing {
		return w.verified
	}
	w.verified, w.listing = &claim.Certificate{Question: w.question, Answer: claim.Unknown}, listing
	for _, path := range paths {
		known, err := certfile.VerifyWitness(context.Background(), path, w.question)
		if err != nil { // a damaged one is found again
			continue
		}
		c := known.Result().Certificate
		if w.verified.Witness == nil || c.Attained() != nil && w.question.Goal().Better(c.Attained(), w.verified.Attained()) {
			w.verified = c
		}
	}
	return w.verified
}

const witnessExtension = ".json.gz"

func (w *witnesses) list() (paths []string, listing string) {
	entries, _ := os.ReadDir(w.dir) // there may be none yet
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), witnessExtension) {
			paths = append(paths, filepath.Join(w.dir, entry.Name()))
			listing += fmt.Sprintln(entry.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	return paths, listing
}

// save keeps a witness, if it is valid and better than the best.
func (w *witnesses) save(ctx context.Context, found claim.Witness) error {
	known, err := certfile.KnownBy(context.WithoutCancel(ctx), w.question, found)
	if err != nil {
		return err
	}
	name := "witness"
	if c := known.Result().Certificate; c.Attained() != nil {
		if held := w.best().Attained(); held != nil && !w.question.Goal().Better(c.Attained(), held) {
			return nil
		}
		name = c.Attained().String()
	}
	if err := atomicfile.MakeFolder(w.dir); err != nil {
		return err
	}
	return certfile.Save(filepath.Join(w.dir, name+witnessExtension), known.Result().Certificate)
}
