package results

import (
	"context"
	"errors"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/atomicfile"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
	"hatcheck/solve"
)

// Work is one question, with all that is known of it and the file that keeps that.
type Work struct {
	*solve.Known
	// Used names the other files that it has taken something from.
	Used []string
	// Faults say what is wrong with the files that it could not use.
	Faults []error

	// loaded is the path of its own file, if that was there and valid.
	loaded string
	// keeper is nil if there is no file.
	keeper *certfile.Keeper
}

// A Home is the file that keeps a result.
type Home struct {
	// Path is empty if nothing is to be kept.
	Path string
	// MaxBytes, unless 0, keeps out a proof that would make the file larger.
	MaxBytes int64
	// Full says that an earlier search has met that limit, so that only witnesses are worth seeking.
	Full bool
}

// Resume verifies a question's own file, if it has one yet, and whatever the sources add to
// that. They may be nil.
func Resume(ctx context.Context, q claim.Question, home Home, sources *Sources) (*Work, error) {
	known, err := solve.NewKnown(q)
	if err != nil {
		return nil, err
	}
	w := &Work{Known: known}
	w.KeepIn(home)
	if atomicfile.IsRegular(home.Path) {
		if err := w.keeper.Load(ctx, known); err != nil {
			w.Faults = append(w.Faults, Fault{home.Path, err})
		} else {
			w.loaded = home.Path
		}
	}
	if sources != nil {
		used, faults := sources.Offer(ctx, known, home.Path)
		w.Used, w.Faults = used, append(w.Faults, faults...)
	}
	if w.Faults != nil && ctx.Err() != nil { // then nothing need be wrong with the files
		return nil, ctx.Err()
	}
	return w, nil
}

// KeepIn has the results saved in a file, from which the search does not start.
func (w *Work) KeepIn(home Home) {
	if home.Path != "" {
		w.keeper = certfile.NewKeeper(home.Path)
		w.keeper.MaxBytes, w.keeper.Full = home.MaxBytes, home.Full
	}
}

// shortProofBytes is a size of certificate whose proof the prover can write again from its memory.
const shortProofBytes = 16 << 20

// Search goes on from what is known, and saves as it goes. Call Save afterwards.
func (w *Work) Search(ctx context.Context, options solve.Options) (result *solve.Result, err error) {
	options.DiscardProof = w.keeper == nil || w.keeper.MaxBytes > 0 && w.keeper.MaxBytes <= shortProofBytes
	if options.Checkpoint != "" {
		return w.searchFromCheckpoint(ctx, options)
	}
	return w.search(ctx, options)
}

func (w *Work) search(ctx context.Context, options solve.Options) (result *solve.Result, err error) {
	if w.keeper == nil {
		result, err = w.Solve(ctx, options)
	} else {
		result, err = w.keeper.Solve(ctx, w.Known, options)
	}
	if errors.As(err, new(certify.Rejection)) {
		return nil, errors.New(err.Error()) // our own mistake, and not a wrong file of the user's
	}
	return result, err
}

// Empty reports whether nothing at all is known.
func (w *Work) Empty() bool { return w.Result().Evidence == claim.ByNothing }

// OnlyFile is the file from which all came that Resume found, if there is just one.
func (w *Work) OnlyFile() string {
	switch {
	case w.Used == nil:
		return w.loaded
	case len(w.Used) == 1 && w.loaded == "":
		return w.Used[0]
	}
	return ""
}

// Save brings the file up to date, and tells what it holds.
func (w *Work) Save(ctx context.Context) (*certfile.Saved, error) {
	if w.keeper == nil {
		return &certfile.Saved{Result: w.Result()}, nil
	}
	return w.keeper.Save(ctx, w.Known)
}
