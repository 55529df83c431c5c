package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/argument"
	"hatcheck/cmd/hatcheck/internal/batch/table"
	"hatcheck/cmd/hatcheck/internal/terminal"
)

// maxTableN bounds a table, which has a cell for each k up to each n.
const maxTableN = 1024

func tableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "table perfect|dominate|hats",
		Short: "Tabulate perfect pairs, dominating sets or winning chances by n and k",
		Long: `Answer a question for every k ≤ n ≤ N. Each cell is certified like a single answer,
and --timeout is for each cell. LaTeX output needs the package longtable.`,
		Example: "  hatcheck table perfect --max-n 32\n  hatcheck table hats --max-n 7 --format markdown",
		GroupID: groupStudies,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return claim.Inputf("say which table: perfect, dominate or hats")
		},
	}
	var colors int
	hats := oneTable("hats", "Tabulate the best chances to win", 7, func(ctx context.Context, r table.Request) (*table.Table, error) {
		return table.Hats(ctx, r, colors)
	})
	hats.Flags().IntVar(&colors, "colors", 2, "number of hat colours")
	cmd.AddCommand(
		oneTable("perfect", "Tabulate which pairs (n,k) are perfect, and s(k)", 32, table.Perfect),
		oneTable("dominate", "Tabulate the sizes of the smallest k-dominating sets of the n-cube", 7, table.Dominate),
		hats,
	)
	return cmd
}

func oneTable(name, short string, maxN int, fill func(context.Context, table.Request) (*table.Table, error)) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions}
	var (
		request table.Request
		search  searchFlags
		format  string
	)
	cmd.Flags().IntVar(&request.MaxN, "max-n", maxN, "greatest n")
	cmd.Flags().IntVar(&request.MaxK, "max-k", maxTableN, "greatest k")
	asJSON := cmd.Flags().Bool("json", false, "the same as --format json")
	argument.Choice(cmd.Flags(), &format, "format", "how to set the table out (default text)", table.Formats)
	cmd.MarkFlagsMutuallyExclusive("json", "format")
	search.addTo(cmd, 2*time.Second)
	cmd.Flags().Lookup("timeout").Usage = "stop each cell after this long, with the best certified bounds; 0 is no limit"
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *asJSON {
			format = "json"
		} else if format == "" {
			format = "text"
		}
		switch {
		case !slices.Contains(table.Formats, format):
			return claim.Inputf("there is no format %.40q; choose one of %s", format, strings.Join(table.Formats, ", "))
		case min(request.MaxN, request.MaxK) < 1:
			return claim.Inputf("--max-n and --max-k must be at least 1")
		case request.MaxN > maxTableN:
			return claim.Limitf("--max-n is %d, past the limit of %d", request.MaxN, maxTableN)
		case search.timeout < 0 || search.Jobs < 0:
			return claim.Inputf("--timeout and --jobs cannot be negative")
		}
		line := terminal.Start(cmd.ErrOrStderr())
		request.Options, request.Timeout = search.Options, search.timeout
		request.Started = func(q claim.Question) { line.Set(q.String(), nil, nil) }
		t, err := fill(cmd.Context(), request)
		line.Stop()
		if errors.As(err, new(certify.Rejection)) {
			return errors.New(err.Error()) // our own mistake, and not a wrong file of the user's
		} else if err != nil {
			return err
		}
		if err := t.Write(cmd.OutOrStdout(), format); err != nil {
			return err
		}
		return cmd.Context().Err()
	}
	return cmd
}
