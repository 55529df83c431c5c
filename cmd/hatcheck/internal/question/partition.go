package question

import (
	"fmt"
	"math/big"

	"github.com/spf13/pflag"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/equivalent"
	"hatcheck/cmd/hatcheck/internal/format/lists"
)

var partitionCommand = Command{
	Use:   "partition N D1 D2",
	Short: "Is there a (D1,D2)-regular partition of the N-cube?",
	Long: `Split the N-cube into two cells, so that each vertex of the first has D1 neighbours in
the second, and each vertex of the second has D2 in the first. This is also called a
perfect 2-colouring, or an equitable partition. The witness is the second cell.`,
	Example:    "  hatcheck partition 6 3 5 --save-witness cell.txt\n  hatcheck partition 12 7 9",
	ListsWords: true,
	AddFlags: func(*pflag.FlagSet) Parser {
		return integerParser("N D1 D2", func(n []int) claim.Question { return claim.Partition{N: n[0], D1: n[1], D2: n[2]} })
	},
	kinds: []anyKind{&partitionKind},
}

var partitionKind = kind[claim.Partition]{
	word: wordPartition,
	meaning: func(q claim.Partition) string {
		return fmt.Sprintf("The question asks for a set of vertices in which each outside vertex has exactly %d of its neighbours, while each member has exactly %d outside.", q.D1, q.D2)
	},
	place:   func(q claim.Partition) Place {
		return inGrid("Regular $(d1,d2)$ partitions of the $n$-cube", Size{"n", q.N}, Size{"d1", q.D1}, Size{"d2", q.D2})
	},
	counted: countedPartitions,
	read:    func(q claim.Partition, in lists.Source) (claim.Witness, error) { return lists.ReadWords(q.N, in) },
	write:   writeWords[claim.Partition],
	draw:    drawWords[claim.Partition],
	space:   func(q claim.Partition) (equivalent.Space, error) { return equivalent.Cube(q.N), nil },
}

func wordPartition(q claim.Partition, c *claim.Certificate, r *answer.Report) {
	cube, partition := fmt.Sprintf("%d-cube", q.N), fmt.Sprintf("(%d,%d)-regular partition", q.D1, q.D2)
	r.Sentence = answer.Either(c, "The "+cube+" has a "+partition+".", "The "+cube+" has no "+partition+".",
		"Whether the "+cube+" has a "+partition+" is undecided.")
}

func countedPartitions(q claim.Partition, _ *big.Int) (noun, rest string) {
	return fmt.Sprintf("(%d,%d)-regular partition", q.D1, q.D2), fmt.Sprintf("of the %d-cube", q.N)
}
