package main

import (
	"math/rand/v2"

	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/lists"
	"hatcheck/internal/textfile"
)

func init() { commands = append(commands, couplesCommand) }

func couplesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "couples P D...",
		Short: "Seat couples at given distances round a table of P seats",
		Long: `Choose a pair x, x+d modulo P for each difference d, with all these residues distinct.
Preissmann and Mischler proved it possible for (P−1)/2 differences when P is prime.`,
		Example: "  hatcheck couples 9 3 3 3 3\n  hatcheck couples 101 --random --save-witness -\n  hatcheck couples 101 --differences d.csv",
	}
	random := cmd.Flags().Bool("random", false, "draw ⌊P/2⌋ nonzero differences from the seed")
	path := cmd.Flags().String("differences", "", "read the differences from `FILE`; - is standard input")
	return questionCommand(cmd, func(r *request, args []string) (claim.Question, error) {
		fromFile, listed := cmd.Flags().Changed("differences"), len(args) > 1
		if len(args) == 0 || listed == (*random || fromFile) || *random && fromFile {
			return nil, claim.Inputf("give the modulus P, and then one of: the differences, --differences FILE or --random")
		}
		p, err := integer("P", args[0])
		if err != nil {
			return nil, err
		}
		if *random {
			return randomCouples(p, r.search.Seed)
		}
		if fromFile {
			return readInput(r, *path, func(f *textfile.File) (claim.Couples, error) { return lists.ReadDifferences(f, p) })
		}
		q := claim.Couples{P: p, Differences: make([]int, len(args)-1)}
		for i, arg := range args[1:] {
			if q.Differences[i], err = integer("each difference", arg); err != nil {
				return nil, err
			}
		}
		return q, nil
	})
}

func randomCouples(p int, seed uint64) (claim.Question, error) {
	if err := (claim.Couples{P: p, Differences: []int{1}}).Validate(); err != nil {
		return nil, err
	}
	q, random := claim.Couples{P: p, Differences: make([]int, p/2)}, rand.New(rand.NewPCG(seed, 0))
	for i := range q.Differences {
		q.Differences[i] = 1 + random.IntN(p-1)
	}
	return q, nil
}
