package question

import (
	"context"
	"fmt"
	"math/big"

	"github.com/spf13/pflag"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/argument"
	"hatcheck/cmd/hatcheck/internal/equivalent"
	"hatcheck/cmd/hatcheck/internal/format/graphfile"
	"hatcheck/cmd/hatcheck/internal/format/lists"
)

var dominateCommand = Command{
	Use:   "dominate N K",
	Short: "Find a smallest K-dominating set of the N-cube, or of any graph",
	Long: `A set is K-dominating if every vertex outside it has at least K neighbours in it.
For K = 1 in the cube that is a covering code of radius 1.`,
	Example:    "  hatcheck dominate 6 1\n  hatcheck dominate 9 1 --at-most 62\n  hatcheck dominate --graph petersen.g6 1",
	ListsWords: true,
	AddFlags:   dominateFlags,
	kinds:      []anyKind{&dominateKind, &dominateGraphKind},
}

func dominateFlags(flags *pflag.FlagSet) Parser {
	size := flags.String("at-most", "", "ask only for a set of at most `M` vertices")
	path := flags.String("graph", "", "in place of the N-cube, the graph in `FILE`: graph6, DIMACS or a list of edges")
	return func(ctx context.Context, in *Input, args []string) (claim.Question, error) {
		atMost, ok := new(big.Int).SetString(*size, 10)
		if !ok && flags.Changed("at-most") {
			return nil, claim.Inputf("--at-most must be a whole number, not %.40q", *size)
		}
		if flags.Changed("graph") {
			k, err := argument.Integers(args, "K")
			if err != nil {
				return nil, err
			}
			graph, err := readInput(ctx, in, *path, graphfile.Read)
			return claim.DominateGraph{Graph: graph, K: k[0], AtMost: atMost}, err
		}
		n, err := argument.Integers(args, "N", "K")
		if err != nil {
			return nil, err
		}
		return claim.Dominate{N: n[0], K: n[1], AtMost: atMost}, nil
	}
}

var dominateKind = kind[claim.Dominate]{
	word: func(q claim.Dominate, c *claim.Certificate, r *answer.Report) {
		r.Sentence = dominating(c, q.K, fmt.Sprintf("%d-cube", q.N))
	},
	meaning: func(q claim.Dominate) string { return dominatingMeaning(q.K) },
	place: func(q claim.Dominate) Place {
		return inGrid("Smallest $k$-dominating sets of the $n$-cube", Size{"n", q.N}, Size{"k", q.K}).atMost(q.AtMost)
	},
	counted: func(q claim.Dominate, optimum *big.Int) (noun, rest string) {
		return countedDominatingSets(q.K, fmt.Sprintf("the %d-cube", q.N), q.AtMost, optimum)
	},
	read:  func(q claim.Dominate, in lists.Source) (claim.Witness, error) { return lists.ReadWords(q.N, in) },
	write: writeWords[claim.Dominate],
	draw:  drawWords[claim.Dominate],
	space: func(q claim.Dominate) (equivalent.Space, error) { return equivalent.Cube(q.N), nil },
	play: func(ctx context.Context, q claim.Dominate, w claim.Witness, turn Turn) error {
		return playHats(ctx, q, claim.Hats{N: q.N, K: q.K, Colors: 2}, w, turn)
	},
}

func dominating(c *claim.Certificate, k int, graph string) string {
	smallest := fmt.Sprintf("smallest %d-dominating set of the %s has %s %s.", k, graph, answer.Span(c.Lower, c.Upper), vertices(c.Upper))
	switch target := c.Question.Goal().Target; {
	case c.Answer == claim.Yes:
		return fmt.Sprintf("The %s has a %d-dominating set of %d %s.", graph, k, c.Upper, vertices(c.Upper))
	case target == nil:
		return "A " + smallest
	case c.Answer == claim.No:
		return fmt.Sprintf("The %s has no %d-dominating set of at most %d %s.", graph, k, target, vertices(target))
	default:
		return fmt.Sprintf("Whether %d vertices are enough is undecided: a %s", target, smallest)
	}
}

func vertices(count *big.Int) string {
	if count != nil && count.Cmp(big.NewInt(1)) == 0 {
		return "vertex"
	}
	return "vertices"
}

func dominatingMeaning(k int) string {
	return fmt.Sprintf("A set is %d-dominating if every vertex outside it has at least %[1]d of its neighbours in it.", k)
}

func countedDominatingSets(k int, graph string, atMost, optimum *big.Int) (noun, rest string) {
	noun = fmt.Sprintf("%d-dominating set", k)
	switch {
	case atMost != nil:
		return noun, fmt.Sprintf("of size at most %d in %s", atMost, graph)
	case optimum != nil:
		return "smallest " + noun, fmt.Sprintf("of %s, of size %d", graph, optimum)
	}
	return "smallest " + noun, "of " + graph
}
