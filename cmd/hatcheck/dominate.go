package main

import (
	"math/big"

	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/graphfile"
)

func init() { commands = append(commands, dominateCommand, hatsCommand) }

func dominateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dominate N K",
		Short: "Find a smallest K-dominating set of the N-cube, or of any graph",
		Long: `A set is K-dominating if every vertex outside it has at least K neighbours in it.
For K = 1 in the cube that is a covering code of radius 1.`,
		Example: "  hatcheck dominate 6 1\n  hatcheck dominate 9 1 --at-most 62\n  hatcheck dominate --graph petersen.g6 1",
	}
	size := cmd.Flags().String("at-most", "", "ask only for a set of at most `M` vertices")
	path := cmd.Flags().String("graph", "", "in place of the N-cube, the graph in `FILE`: graph6, DIMACS or a list of edges")
	return questionCommand(cmd, func(r *request, args []string) (claim.Question, error) {
		atMost, ok := new(big.Int).SetString(*size, 10)
		if !ok && cmd.Flags().Changed("at-most") {
			return nil, claim.Inputf("--at-most must be a whole number, not %.40q", *size)
		}
		if cmd.Flags().Changed("graph") {
			k, err := integers(args, "K")
			if err != nil {
				return nil, err
			}
			graph, err := readInput(r, *path, graphfile.Read)
			return claim.DominateGraph{Graph: graph, K: k[0], AtMost: atMost}, err
		}
		n, err := integers(args, "N", "K")
		if err != nil {
			return nil, err
		}
		return claim.Dominate{N: n[0], K: n[1], AtMost: atMost}, nil
	})
}

func hatsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hats N K",
		Short: "Find the best chance to win for N players who need K right guesses",
		Long: `Each of N players sees all the hats but their own, and guesses its colour or passes.
They win if at least K are right and none is wrong. The bounds count winning placements.`,
		Example: "  hatcheck hats 5 1\n  hatcheck hats 3 1 --colors 3 --out strategy.json",
	}
	colors := cmd.Flags().Int("colors", 2, "number of hat colours")
	return questionCommand(cmd, func(_ *request, args []string) (claim.Question, error) {
		n, err := integers(args, "N", "K")
		if err != nil {
			return nil, err
		}
		return claim.Hats{N: n[0], K: n[1], Colors: *colors}, nil
	})
}
