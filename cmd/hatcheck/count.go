package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/atomicfile"
	"hatcheck/cmd/hatcheck/internal/question"
	"hatcheck/cmd/hatcheck/internal/terminal"
	"hatcheck/solve"
)

func countMode(r *request) (string, func(context.Context) error) {
	flags := r.cmd.Flags()
	flags.BoolVar(&r.counting.wanted, "count", false, "count the solutions; if the best is asked for, the best ones")
	var folder *string
	flags.BoolFunc("up-to-symmetry", "count classes of solutions under the question's symmetries", func(value string) (err error) {
		r.counting.classes, err = strconv.ParseBool(value)
		if !r.counting.classes {
			return err
		}
		return flags.Set("count", "true")
	})
	flags.Func("all", "count, and save each solution, or one of each class, in the empty folder `DIR`", func(value string) error {
		folder = &value
		return flags.Set("count", "true")
	})
	if r.asked.Uncountable {
		for _, name := range []string{"count", "up-to-symmetry", "all"} {
			cobra.CheckErr(flags.MarkHidden(name))
		}
	}
	return "count", func(ctx context.Context) error {
		if !r.counting.wanted && !r.counting.classes && folder == nil {
			return r.solve(ctx)
		}
		return r.count(ctx, r.counting.classes, folder)
	}
}

func (r *request) count(ctx context.Context, classes bool, folder *string) error {
	if r.out != "" || r.witnessPath != "" {
		return claim.Inputf("a count has no certificate and no single witness to save; --all DIR saves every solution")
	}
	if folder != nil {
		if err := checkEmpty(*folder); err != nil {
			return err
		}
	}
	line := terminal.Start(r.cmd.ErrOrStderr())
	options := solve.CountOptions{Options: r.search.Options, UpToSymmetry: classes, List: folder != nil}
	options.Progress = func(p solve.Progress) { line.Set(p.Method, p.Lower, p.Upper) }
	census, err := solve.Count(ctx, r.question, options)
	if err != nil {
		line.Stop()
		return err
	}
	report := question.AnswerOfCount(r.question, census)
	if census.Answer == claim.Unknown && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		report.Details = append(report.Details, fmt.Sprintf("Time ran out after %v; --timeout allows more.", r.search.timeout))
	}
	if census.List != nil {
		line.Set("saving", nil, nil)
		// The count is done, so --timeout no longer applies.
		if err = saveAll(r.cmd.Context(), *folder, r.question, census); err == nil {
			report.Details = append(report.Details, fmt.Sprintf("Checked and saved %d in %s, listed in %s.", census.Listed, *folder, indexName))
		}
	}
	line.Stop()
	return cmp.Or(err, r.finish(nil, report))
}

// indexName is written last, so a folder that has it is complete.
const indexName = "index.csv"

// checkEmpty refuses a folder in which the solutions would mix with other files, or
// that cannot be written. It leaves nothing behind.
func checkEmpty(folder string) error {
	entries, err := os.ReadDir(folder)
	switch {
	case folder == "":
		return claim.Inputf("--all needs the name of a folder")
	case errors.Is(err, os.ErrNotExist):
		return atomicfile.Check(filepath.Clean(folder))
	case err != nil || len(entries) > 0:
		return claim.Inputf("%s is not an empty folder; give --all a new one", folder)
	}
	return atomicfile.Check(filepath.Join(folder, indexName))
}

// saveAll writes a certificate for each entry. They are too many to sync one by one.
func saveAll(ctx context.Context, folder string, q claim.Question, census *solve.Census) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return claim.Inputf("cannot save the solutions: %v", err)
	}
	index := bytes.NewBufferString("file\n")
	if census.Classes != nil {
		index = bytes.NewBufferString("file,stabiliser\n")
	}
	number, digits := 0, len(strconv.Itoa(census.Listed))
	for entry := range census.List {
		if err := ctx.Err(); err != nil {
			return err
		}
		c, _, err := certifyWitness(context.WithoutCancel(ctx), q, entry.Witness)
		if err != nil {
			return errors.New("a counted solution is wrong: " + err.Error()) // our own mistake, and no Rejection
		}
		var text bytes.Buffer
		if err := claim.Write(&text, c); err != nil {
			return err
		}
		number++
		name := fmt.Sprintf("%0*d.json", digits, number)
		if err := os.WriteFile(filepath.Join(folder, name), text.Bytes(), 0o666); err != nil {
			return claim.Inputf("cannot save the solutions: %v", err)
		}
		if entry.Stabiliser != nil {
			name += "," + entry.Stabiliser.String()
		}
		fmt.Fprintln(index, name)
	}
	return atomicfile.Write(filepath.Join(folder, indexName), func(w io.Writer) error {
		_, err := index.WriteTo(w)
		return err
	})
}
