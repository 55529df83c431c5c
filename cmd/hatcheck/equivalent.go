package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/equivalent"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
	"hatcheck/cmd/hatcheck/internal/question"
	"hatcheck/cmd/hatcheck/internal/quote"
)

func equivalentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "equivalent CERT CERT",
		Short: "Tell whether two witnesses are the same up to symmetry",
		Long: `Verify two certificates, and look for a symmetry that takes the first one's witness to
the second one's. The answer names the group, and gives the map if there is one.`,
		Example: "  hatcheck dominate 6 1 --up-to-symmetry --all classes\n  hatcheck equivalent classes/1.json classes/2.json",
		GroupID: groupCertificates,
		Args:    cobra.ExactArgs(2),
	}
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	var search searchFlags
	cmd.Flags().DurationVar(&search.timeout, "timeout", time.Minute, "give up the comparison after this long; 0 is no limit")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		var both [2]*claim.Certificate
		for i, path := range paths {
			c, _, err := certfile.Verify(cmd.Context(), path)
			if err != nil {
				return err
			}
			both[i] = c
			if c.Witness == nil {
				return claim.Inputf("%s holds no witness to compare", path)
			}
		}
		ctx, cancel, err := search.limit(cmd.Context())
		if err != nil {
			return err
		}
		defer cancel()
		return compare(ctx, cmd.OutOrStdout(), both, paths, *asJSON)
	}
	return cmd
}

func compare(ctx context.Context, out io.Writer, both [2]*claim.Certificate, paths []string, asJSON bool) error {
	report := struct {
		Question string          `json:"question"`
		Answer   claim.Answer    `json:"answer"`
		Evidence claim.Evidence  `json:"evidence"`
		Group    string          `json:"group,omitempty"`
		Map      *equivalent.Map `json:"map,omitempty"`
	}{Question: "equivalent " + paths[0] + " " + paths[1], Answer: claim.Unknown, Evidence: claim.ByNothing}
	witnesses := fmt.Sprintf("witnesses of %s and %s", quote.Line(paths[0]), quote.Line(paths[1]))
	text := "Whether the " + witnesses + " are equivalent is undecided; --timeout allows more time.\n"
	verdict, err := question.Compare(ctx, both[0], both[1])
	switch {
	case err != nil && ctx.Err() == nil:
		return err
	case err != nil: // out of time, and so undecided
	case verdict.Map == nil:
		report.Answer, report.Group = claim.No, verdict.Group
		text = fmt.Sprintf("The %s are not equivalent.\nSymmetry: %s.\n", witnesses, verdict.Group)
	default:
		report.Answer, report.Evidence, report.Group, report.Map = claim.Yes, claim.ByWitness, verdict.Group, verdict.Map
		text = fmt.Sprintf("The %s are equivalent.\n%s\nThe map was applied to the first, and gave the second.\nSymmetry: %s.\n",
			witnesses, quote.Line(verdict.Map.Words), verdict.Group)
	}
	if asJSON {
		err = json.NewEncoder(out).Encode(report)
	} else {
		_, err = io.WriteString(out, text)
	}
	if err != nil {
		return err
	}
	if report.Answer == claim.Unknown {
		return exitStatus(statusUndecided)
	}
	return nil
}
