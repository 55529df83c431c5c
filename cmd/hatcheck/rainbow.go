package main

import (
	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/lists"
)

func init() { commands = append(commands, rainbowCommand) }

func rainbowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rainbow FILE",
		Short: "Find a perfect matching with one edge of each colour, or a graph that has none",
		Long: `Each line of FILE lists the vertices of one colour's cycle, as whole numbers.
Conjecture 8 of the pairing paper says that a 2d-regular graph whose colours are cycles
of length 2d has a perfect matching with one edge of each colour. --counterexample
searches for a simple graph that refutes it.`,
		Example: "  hatcheck rainbow cycles.txt\n  hatcheck rainbow --counterexample --degree 6 --vertices 8 --save-witness cycles.txt",
	}
	var wanted claim.RainbowCounterexample
	counterexample := cmd.Flags().Bool("counterexample", false, "search for a graph that refutes Conjecture 8")
	cmd.Flags().IntVar(&wanted.Degree, "degree", 0, "degree of the counterexample, and length of its cycles")
	cmd.Flags().IntVar(&wanted.Vertices, "vertices", 0, "number of vertices of the counterexample")
	cmd.Flags().BoolVar(&wanted.Bipartite, "bipartite", false, "the counterexample must be bipartite")
	cmd.MarkFlagsRequiredTogether("counterexample", "degree", "vertices")
	questionCommand(cmd, func(r *request, args []string) (claim.Question, error) {
		switch {
		case *counterexample && len(args) == 0:
			return wanted, nil
		case *counterexample || wanted.Bipartite || len(args) != 1:
			return nil, claim.Inputf("give either one FILE of cycles, or --counterexample with --degree, --vertices and perhaps --bipartite")
		}
		return readInput(r, args[0], lists.ReadRainbow)
	})
	cmd.ValidArgsFunction = nil // the argument is a file
	return cmd
}
