package main

import (
	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/modelfile"
)

func init() { commands = append(commands, modelCommand) }

func modelCommand() *cobra.Command {
	cmd := questionCommand(&cobra.Command{
		Use:   "model FILE",
		Short: "Solve your own DIMACS or OPB model",
		Long: `Solve a model in DIMACS CNF, or in OPB with or without an objective. FILE may be gzipped,
and - is standard input. The certificate holds the model, so it can be verified alone.`,
		Example: "  hatcheck model formula.cnf --out proof.json\n  hatcheck model knapsack.opb --save-witness -",
	}, func(r *request, args []string) (claim.Question, error) {
		if len(args) != 1 {
			return nil, claim.Inputf("expected one FILE, but got %d arguments", len(args))
		}
		return readInput(r, args[0], modelfile.Read)
	})
	cmd.ValidArgsFunction = nil // completes the names of files
	return cmd
}
