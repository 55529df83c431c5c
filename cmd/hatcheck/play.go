package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
)

func init() { commands = append(commands, playCommand) }

// A game is a way to use the witness of some kinds of question.
type game struct {
	kinds []string
	// help is a paragraph of the help page, and example a line of it.
	help, example string
	// play prints the outcome of the move that the arguments state.
	play func(ctx context.Context, cmd *cobra.Command, c *claim.Certificate, args []string, asJSON bool) error
}

// games hold them all. Each game's file adds its own.
var games []game

func playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "play CERT MOVE...",
		Short:   "Use a certified strategy: the players' guesses, or Breaker's reply",
		Long:    "Verify a certificate, and use its strategy.",
		GroupID: groupCertificates,
		Args:    cobra.MinimumNArgs(2),
	}
	var examples []string
	for _, g := range games {
		cmd.Long += "\n\n" + g.help
		examples = append(examples, "  "+g.example)
	}
	cmd.Example = strings.Join(examples, "\n")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, _, err := certfile.Verify(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		i := slices.IndexFunc(games, func(g game) bool { return slices.Contains(g.kinds, c.Question.Kind()) })
		if i < 0 || c.Witness == nil {
			return claim.Inputf("%s holds no strategy to play: it answers %s to %.60s", args[0], c.Answer, c.Question)
		}
		return games[i].play(cmd.Context(), cmd, c, args[1:], *asJSON)
	}
	return cmd
}
