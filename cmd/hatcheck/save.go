package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/atomicfile"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
	"hatcheck/cmd/hatcheck/internal/question"
	"hatcheck/cmd/hatcheck/internal/terminal"
)

// A saveFunc writes the certificate for --out or, if that is standard output, only gives it.
type saveFunc func(context.Context) (*certfile.Saved, error)

// saveCertificate serves --out, and adds to the report what the file has kept of its own.
func (r *request) saveCertificate(save saveFunc, report *answer.Report) error {
	if r.out == "" {
		return nil
	}
	saved, err := save(r.cmd.Context())
	if err != nil {
		return err
	}
	if r.streams() {
		return r.streamCertificate(saved.Certificate, report)
	}
	if saved.Note() != "" {
		report.Details = append(report.Details, saved.Note())
	}
	if saved.KeptWitness {
		r.kept = saved.Certificate
	}
	return nil
}

// saveChecked is the saveFunc for a witness that was only checked.
func (r *request) saveChecked(w claim.Witness) saveFunc {
	return func(ctx context.Context) (*certfile.Saved, error) {
		known, err := certfile.KnownBy(ctx, r.question, w)
		if err != nil {
			return nil, err
		}
		if r.streams() {
			result := known.Result()
			certfile.ConcludeChecked(result.Certificate)
			return &certfile.Saved{Result: result}, nil
		}
		return certfile.NewKeeper(r.out).SaveChecked(ctx, known)
	}
}

// witnessFlags hand a certificate's witness to the user, on a question and on verify.
type witnessFlags struct {
	// witnessPath is where --save-witness writes.
	witnessPath string
	inJSON      bool
	// kept is the certificate of --out, if that has kept a better witness than the run's own.
	// The list then holds that too, or the same command again would replace it by a worse one.
	kept *claim.Certificate
}

func (f *witnessFlags) addWitnessFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.witnessPath, "save-witness", "", "save the witness to `FILE` as a plain list; - is standard output")
	cmd.Flags().BoolVar(&f.inJSON, "with-witness", false, "with --json, include the witness as a certificate states it")
}

func (f *witnessFlags) check(asJSON bool, inputs ...string) error {
	if f.inJSON && !asJSON {
		return claim.Inputf("--with-witness adds to --json; for a plain list, use --save-witness")
	}
	return checkOutput("save-witness", f.witnessPath, inputs...)
}

// takesStdout reports whether the answer must make way for the witness.
func (f *witnessFlags) takesStdout() bool {
	return f.witnessPath == "-" || isRedirectedStdout(f.witnessPath)
}

// handOver serves both flags. The certificate is nil after a count.
func (f *witnessFlags) handOver(cmd *cobra.Command, c *claim.Certificate, report *answer.Report) (err error) {
	found := c != nil && c.Witness != nil
	if found && f.inJSON {
		if report.Witness, err = claim.MarshalWitness(c.Witness); err != nil {
			return err
		}
	}
	switch {
	case f.witnessPath == "":
		return nil
	case f.kept != nil:
		report.Details = append(report.Details, "The list of --save-witness holds that better witness too.")
		return f.saveWitness(cmd, f.kept)
	case !found:
		report.Details = append(report.Details, "There is no witness to save.")
		return nil
	}
	return f.saveWitness(cmd, c)
}

// saveWitness writes the witness as a plain list, gzipped if the path ends in .gz.
func (f *witnessFlags) saveWitness(cmd *cobra.Command, c *claim.Certificate) error {
	ctx := cmd.Context()
	if ctx.Err() != nil { // Ctrl-C ended the search, in order to save what it had found
		ctx = context.WithoutCancel(ctx)
	}
	if f.witnessPath == "-" {
		return question.Of(c.Question).WriteList(ctx, terminal.ForData(cmd.OutOrStdout()), f.witnessPath, c.Witness)
	}
	return atomicfile.WritePacked(f.witnessPath, func(w io.Writer) error { return question.Of(c.Question).WriteList(ctx, w, f.witnessPath, c.Witness) })
}
