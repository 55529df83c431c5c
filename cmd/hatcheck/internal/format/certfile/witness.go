package certfile

import (
	"context"
	"sync/atomic"

	"hatcheck/claim"
	"hatcheck/solve"
)

// VerifyWitness checks the witness in a certificate against a question, and takes nothing else from the file.
func VerifyWitness(ctx context.Context, path string, q claim.Question) (*solve.Known, error) {
	c, err := Open(path)
	if err != nil {
		return nil, err
	}
	return KnownBy(ctx, q, c.Witness)
}

// KnownBy checks a witness, and gives all that is then known of its question.
func KnownBy(ctx context.Context, q claim.Question, w claim.Witness) (*solve.Known, error) {
	known, err := solve.NewKnown(q)
	if err != nil {
		return nil, err
	}
	return known, known.AddWitness(ctx, w)
}

// SaveWitness is Save for a witness alone, which takes no time however long a proof is known.
func (k *Keeper) SaveWitness(ctx context.Context, q claim.Question, w claim.Witness) error {
	known, err := KnownBy(context.WithoutCancel(ctx), q, w)
	if err != nil {
		return err
	}
	_, err = k.Save(ctx, known)
	return err
}

// FollowWitness saves each better witness that a search with these options finds. Call finish
// after the search: it writes the last one, and reports a fault of the disk.
func (k *Keeper) FollowWitness(ctx context.Context, options *solve.Options) (finish func() error) {
	var improved atomic.Bool
	var latest atomic.Pointer[claim.Certificate]
	tell := options.Progress
	options.Progress = func(p solve.Progress) {
		if p.Improved != nil && p.Improved.Witness != nil {
			latest.Store(p.Improved)
			improved.Store(true)
		}
		if tell != nil {
			tell(p)
		}
	}
	save := func() error {
		if c := latest.Load(); c != nil {
			return k.SaveWitness(ctx, c.Question, c.Witness)
		}
		return nil
	}
	stop := saveAsItGoes(&improved, func() { _ = save() }) // finish tries again
	return func() error {
		stop()
		return save()
	}
}
