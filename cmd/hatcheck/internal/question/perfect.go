package question

import (
	"context"
	"fmt"
	"math/big"

	"github.com/spf13/pflag"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
)

var perfectCommand = Command{
	Use:   "perfect N K",
	Short: "Can N players who need K right guesses win with chance N/(N+K)?",
	Long: `Each of N players sees all the hats but their own, and guesses its colour or passes.
They win if at least K are right and none is wrong. The pair (N,K) is perfect if they
can win with chance N/(N+K), the most that counting allows.`,
	Example:    "  hatcheck perfect 7 1\n  hatcheck perfect 11 5 --no-theorems --out proof.json",
	ListsWords: true,
	AddFlags: func(*pflag.FlagSet) Parser {
		return integerParser("N K", func(n []int) claim.Question { return claim.Perfect{N: n[0], K: n[1]} })
	},
	kinds: []anyKind{&perfectKind},
}

var perfectKind = setKind(kind[claim.Perfect]{
	word: wordPerfect,
	meaning: func(q claim.Perfect) string {
		return hatGameMeaning(q.K) + fmt.Sprintf(" With two colours, %d players cannot win with chance above %[1]d/%d, and the pair is perfect if they reach that. ", q.N, q.N+q.K) +
			fmt.Sprintf("They do just if the %d-cube has a (%d,%[1]d)-regular partition. ", q.N, q.K) + losingSetMeaning
	},
	place: func(q claim.Perfect) Place { return inGrid("Perfect pairs $(n,k)$", Size{"n", q.N}, Size{"k", q.K}) },
	counted: func(q claim.Perfect, _ *big.Int) (noun, rest string) {
		return partitionKind.counted(q.Partition(), nil)
	},
	play: func(ctx context.Context, q claim.Perfect, w claim.Witness, turn Turn) error {
		return playHats(ctx, q, claim.Hats{N: q.N, K: q.K, Colors: 2}, w, turn)
	},
})

func wordPerfect(q claim.Perfect, c *claim.Certificate, r *answer.Report) {
	pair := fmt.Sprintf("(%d,%d)", q.N, q.K)
	r.Sentence = answer.Either(c, pair+" is perfect.", pair+" is not perfect.", "Whether "+pair+" is perfect is undecided.")
	listLosingSet(r, q.N, c.Witness)
}
