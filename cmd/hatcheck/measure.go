package main

import (
	"context"
	"encoding/json"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"hatcheck/benchmarks"
	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/question"
)

// measureMode is hidden, and serves bench alone. In a child process it takes one sample.
func measureMode(r *request) (string, func(context.Context) error) {
	r.cmd.Flags().Bool(benchmarks.MeasureFlag, false, "")
	cobra.CheckErr(r.cmd.Flags().MarkHidden(benchmarks.MeasureFlag))
	return benchmarks.MeasureFlag, func(context.Context) error {
		sample, err := benchmarks.Measure(r.cmd.Context(), r.question, r.search.Options, r.search.timeout)
		if err != nil {
			return err
		}
		return json.NewEncoder(r.cmd.OutOrStdout()).Encode(sample)
	}
}

// parseBenchRow reads a benchmark's question, which may carry the flags of a search.
func parseBenchRow(ctx context.Context, words []string) (claim.Question, error) {
	var input question.Input
	var search searchFlags
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.Uint64Var(&input.Seed, "seed", 1, "")
	others := new(cobra.Command)
	search.addTo(others, 0)
	flags.AddFlagSet(others.Flags())
	q, err := question.Parse(ctx, &input, words, flags)
	if err != nil {
		return nil, claim.Inputf("%s: %v", words[0], err)
	}
	return q, nil
}
