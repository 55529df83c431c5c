// Package lists reads and writes witnesses as plain lists, the form in which they
// stand in papers and spreadsheets. Reading checks only the syntax: whether the
// witness is right is for the certifier to say.
package lists

import (
	"bufio"
	"bytes"
	"context"
	"io"

	"hatcheck/claim"
	"hatcheck/internal/solution"
	"hatcheck/internal/textfile"
)

// Options settle what a file leaves ambiguous.
type Options struct {
	// Words is how the words of a set are written: one of Notations, or empty to tell from the file.
	Words string
}

// A Source is a file that holds a witness.
type Source struct {
	*textfile.File
	Options
}

// A format is the plain list of one kind of question.
type format struct {
	read  func(claim.Question, Source) (claim.Witness, error)
	write func(context.Context, *bufio.Writer, claim.Question, claim.Witness) error
}

// formats hold them all, by kind of question. Each question's file adds its own.
var formats = map[string]format{}

// register adds a question's list. The writer's errors are kept for Flush, so write
// need not look at them; it gets only witnesses that the certifier has accepted.
func register[Q claim.Question](read func(Q, Source) (claim.Witness, error), write func(context.Context, *bufio.Writer, Q, claim.Witness) error) {
	var zero Q
	formats[zero.Kind()] = format{
		read: func(q claim.Question, in Source) (claim.Witness, error) { return read(q.(Q), in) },
		write: func(ctx context.Context, out *bufio.Writer, q claim.Question, w claim.Witness) error {
			return write(ctx, out, q.(Q), w)
		},
	}
}

// supports refuses a question whose witnesses have no plain list.
func supports(q claim.Question) error {
	if _, ok := formats[q.Kind()]; !ok {
		return claim.Inputf("a witness for %s has no plain list; use --out and verify", q.Kind())
	}
	return nil
}

// Read reads a witness for a valid question, as a plain list or as a solver's own output.
// What it skips or assumes goes to the file's notes.
func Read(q claim.Question, file *textfile.File, options Options) (claim.Witness, error) {
	if solution.Recognise(file.Head()) {
		return readSolverOutput(q, file)
	}
	if err := supports(q); err != nil {
		return nil, err
	}
	if bytes.HasPrefix(file.Head(), []byte(`{"hatcheck":`)) {
		return nil, file.Faultf("this is a certificate, and not a plain list; check it with hatcheck verify")
	}
	return formats[q.Kind()].read(q, Source{file, options})
}

// Write writes a verified witness in the form that Read reads.
func Write(ctx context.Context, w io.Writer, q claim.Question, witness claim.Witness) error {
	if err := supports(q); err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 1<<16)
	if err := formats[q.Kind()].write(ctx, out, q, witness); err != nil {
		return err
	}
	return out.Flush()
}
