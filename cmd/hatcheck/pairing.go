package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/lists"
)

func init() {
	commands = append(commands, pairingCommand)
	games = append(games, game{
		kinds:   []string{claim.Pairing{}.Kind()},
		help:    "For a pairing, MOVE is the cell that Maker takes, and the output is Breaker's reply.",
		example: "hatcheck play pairing.json 3,-14",
		play:    playBreaker,
	})
}

func pairingCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pairing M DIR...",
		Short: "Find a pairing strategy against M in a row in the given directions",
		Long: `Pair up cells so that every run of M cells along one of the directions holds a pair.
Breaker then answers each of Maker's moves with its partner, and Maker never wins.
Without --torus or --board, the board is all of Z^d.`,
		Example: `  hatcheck pairing 9 1,0 0,1 1,1 1,-1 --out strategy.json
  hatcheck pairing 9 1,0 0,1 1,1 1,-1 --torus 8x8
  hatcheck pairing 5 1,0 0,1 1,1 1,-1 --board 5x5
  hatcheck pairing 30 --directions cube.csv`,
	}
	torus := cmd.Flags().String("torus", "", "pair neighbouring cells, with a period of this `SIZE`, such as 8x8")
	board := cmd.Flags().String("board", "", "pair any two cells of a board of this `SIZE`, such as 5x5")
	path := cmd.Flags().String("directions", "", "read the directions from `FILE`; - is standard input")
	return questionCommand(cmd, func(r *request, args []string) (_ claim.Question, err error) {
		fromFile := cmd.Flags().Changed("directions")
		if len(args) == 0 || fromFile == (len(args) > 1) {
			return nil, claim.Inputf("give the length M of a run, and then either directions such as 1,0 1,-1 or --directions FILE")
		}
		var q claim.Pairing
		if q.M, err = integer("M", args[0]); err != nil {
			return nil, err
		}
		if fromFile {
			if q.Directions, err = readInput(r, *path, lists.ReadDirections); err != nil {
				return nil, err
			}
		}
		for _, arg := range args[1:] {
			direction, err := vector("the direction", arg)
			if err != nil {
				return nil, err
			}
			q.Directions = append(q.Directions, direction)
		}
		if q.Torus, err = box(*torus); err != nil {
			return nil, err
		}
		q.Board, err = box(*board)
		return q, err
	})
}

func box(size string) (claim.Box, error) {
	if size == "" {
		return nil, nil
	}
	return separated("the size", strings.NewReplacer("X", "x", "×", "x").Replace(size), "x")
}

// vector reads 1,-1 or (1,-1).
func vector(name, arg string) (claim.Vector, error) {
	return separated(name, strings.Trim(arg, " ()[]"), ",")
}

// playBreaker gives the partner of Maker's cell.
func playBreaker(_ context.Context, cmd *cobra.Command, c *claim.Certificate, args []string, asJSON bool) error {
	q := c.Question.(claim.Pairing)
	cell, err := vector("the cell", strings.Join(args, ","))
	switch {
	case err != nil:
		return err
	case len(cell) != len(q.Directions[0]):
		return claim.Inputf("the cell %s has %d coordinates, but the board has dimension %d", cell, len(cell), len(q.Directions[0]))
	case q.Board != nil && !q.Board.Contains(cell):
		return claim.Inputf("the cell %s is not on the %s board, whose coordinates count from 0", cell, q.Board)
	}
	for _, x := range cell {
		if x < -1<<62 || x > 1<<62 {
			return claim.Limitf("the cell %s has a coordinate past the limit of 2^62", cell)
		}
	}
	pairing, periodic := c.Witness.(claim.Periodic)
	if !periodic {
		pairing = c.Witness.(claim.Pairs).Repeated(q.Box())
	}
	reply := pairing.Partner(cell)
	switch out := cmd.OutOrStdout(); {
	case asJSON:
		err = json.NewEncoder(out).Encode(map[string]claim.Vector{"move": cell, "reply": reply})
	case reply == nil:
		_, err = fmt.Fprintf(out, "The cell %s has no partner, so Breaker may play anywhere.\n", cell)
	default:
		_, err = fmt.Fprintf(out, "Breaker replies %s\n", reply)
	}
	return err
}
