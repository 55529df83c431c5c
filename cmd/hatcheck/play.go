package main

import (
	"strings"

	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
	"hatcheck/cmd/hatcheck/internal/question"
)

func playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "play CERT MOVE...",
		Short:   "Use a certified strategy: the players' guesses, or Breaker's reply",
		Long:    "Verify a certificate, and use its strategy.",
		GroupID: groupCertificates,
		Args:    cobra.MinimumNArgs(2),
	}
	var examples []string
	for _, asked := range question.Commands {
		if asked.PlayHelp != "" {
			cmd.Long += "\n\n" + asked.PlayHelp
			examples = append(examples, "  "+asked.PlayExample)
		}
	}
	cmd.Example = strings.Join(examples, "\n")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, _, err := certfile.Verify(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		game := question.Of(c.Question)
		if !game.Playable() || c.Witness == nil {
			return claim.Inputf("%s holds no strategy to play: it answers %s to %.60s", args[0], c.Answer, c.Question)
		}
		return game.Play(cmd.Context(), c.Witness, question.Turn{Move: args[1:], Out: cmd.OutOrStdout(), AsJSON: *asJSON})
	}
	return cmd
}
