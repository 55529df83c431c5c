package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/hatgame"
)

func init() {
	games = append(games, game{
		kinds: []string{claim.Perfect{}.Kind(), claim.Dominate{}.Kind(), claim.Hats{}.Kind()},
		help: `For perfect, dominate and hats, the move is a placement of hats: a digit for each player,
with player 1 on the left, or colours with commas between them. The answer is what each
player says, and whether they win.`,
		example: "hatcheck play strategy.json 0110100",
		play:    playHats,
	})
}

func playHats(ctx context.Context, cmd *cobra.Command, c *claim.Certificate, args []string, asJSON bool) error {
	hats, err := readHats(args, hatgame.Of(c.Question).N)
	if err != nil {
		return err
	}
	round, err := hatgame.Play(ctx, c, hats)
	if err != nil {
		return err
	}
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(round)
	}
	out, outcome := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0), "lose"
	if round.Win {
		outcome = "win"
	}
	fmt.Fprintf(out, "The players %s, with %d right and %d wrong; they need %d right and none wrong.\n", outcome, round.Right, round.Wrong, round.Needed)
	fmt.Fprintln(out, "player\that\tsays")
	for player, guess := range round.Guesses {
		says := strconv.Itoa(guess) + " (wrong)"
		switch guess {
		case claim.Pass:
			says = "pass"
		case hats[player]:
			says = strconv.Itoa(guess) + " (right)"
		}
		fmt.Fprintf(out, "%d\t%d\t%s\n", player+1, hats[player], says)
	}
	return out.Flush()
}
