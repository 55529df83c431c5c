package question

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/argument"
	"hatcheck/cmd/hatcheck/internal/equivalent"
	"hatcheck/cmd/hatcheck/internal/picture"
	"hatcheck/internal/affine"
	"hatcheck/internal/textfile"
)

var couplesCommand = Command{
	Use:   "couples P D...",
	Short: "Seat couples at given distances round a table of P seats",
	Long: `Choose a pair x, x+d modulo P for each difference d, with all these residues distinct.
Preissmann and Mischler proved it possible for (P−1)/2 differences when P is prime.`,
	Example:  "  hatcheck couples 9 3 3 3 3\n  hatcheck couples 101 --random --save-witness -\n  hatcheck couples 101 --differences d.csv",
	AddFlags: couplesFlags,
	kinds:    []anyKind{&couplesKind},
}

func couplesFlags(flags *pflag.FlagSet) Parser {
	random := flags.Bool("random", false, "draw ⌊P/2⌋ nonzero differences from the seed")
	path := flags.String("differences", "", "read the differences from `FILE`; - is standard input")
	return func(ctx context.Context, in *Input, args []string) (claim.Question, error) {
		fromFile, listed := flags.Changed("differences"), len(args) > 1
		sources := 0
		for _, given := range []bool{listed, fromFile, *random} {
			if given {
				sources++
			}
		}
		if len(args) == 0 || sources != 1 {
			return nil, claim.Inputf("give the modulus P, and then one of: the differences, --differences FILE or --random")
		}
		p, err := argument.Integer("P", args[0])
		if err != nil {
			return nil, err
		}
		if *random {
			return randomCouples(p, in.Seed)
		}
		if fromFile {
			return readInput(ctx, in, *path, func(f *textfile.File) (claim.Couples, error) { return readDifferences(f, p) })
		}
		q := claim.Couples{P: p, Differences: make([]int, len(args)-1)}
		for i, arg := range args[1:] {
			if q.Differences[i], err = argument.Integer("each difference", arg); err != nil {
				return nil, err
			}
		}
		return q, nil
	}
}

func randomCouples(p int, seed uint64) (claim.Question, error) {
	if err := (claim.Couples{P: p, Differences: []int{1}}).Validate(); err != nil {
		return nil, err
	}
	q := claim.Couples{P: p, Differences: make([]int, p/2)}
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range q.Differences {
		q.Differences[i] = 1 + random.IntN(p-1)
	}
	return q, nil
}

var couplesKind = kind[claim.Couples]{
	word: wordCouples,
	meaning: func(q claim.Couples) string {
		return fmt.Sprintf("Round a table of %d seats, the couple with difference d takes seats x and x+d, and no seat is taken twice.", q.P)
	},
	place: func(q claim.Couples) Place { return inList("Couples", q.P) },
	counted: func(q claim.Couples, _ *big.Int) (noun, rest string) {
		return "way", fmt.Sprintf("to seat the %s modulo %d", answer.Counted(len(q.Differences), "couple"), q.P)
	},
	read:  readSelection,
	write: writeSelection,
	draw: func(_ context.Context, p *picture.Picture, q claim.Couples, w claim.Witness) error {
		if w != nil {
			drawCouples(p, q, w.(claim.Selection))
		}
		return nil
	},
	space: func(q claim.Couples) (equivalent.Space, error) { return roundTable{q}, nil },
}

// mostDifferencesNamed keeps the first sentence to about one line.
const mostDifferencesNamed = 16

func wordCouples(q claim.Couples, c *claim.Certificate, r *answer.Report) {
	differences := answer.Listed(q.Differences, mostDifferencesNamed, "and", strconv.Itoa)
	couples := fmt.Sprintf("%d couples at the differences %s", len(q.Differences), differences)
	if len(q.Differences) == 1 {
		couples = "couple at the difference " + differences
	}
	seated := fmt.Sprintf("be seated modulo %d", q.P)
	r.Sentence = answer.Either(c, "The "+couples+" can "+seated+".", "The "+couples+" cannot "+seated+".",
		"Whether the "+couples+" can "+seated+" is undecided.")
	if selection, ok := c.Witness.(claim.Selection); ok {
		r.ListPairs("Seats", selection)
	}
}

// A roundTable is the space of the seatings of some couples.
type roundTable struct{ claim.Couples }

func (t roundTable) Same(other equivalent.Space) bool {
	u, ok := other.(roundTable)
	return ok && slices.Equal(affine.Listed(t.Couples), affine.Listed(u.Couples))
}

// Compare tries every symmetry that takes the first couple to one of the other seating.
// Couples of equal difference are alike.
func (t roundTable) Compare(ctx context.Context, first, second claim.Witness) (*equivalent.Verdict, error) {
	q, from, to := t.Couples, first.(claim.Selection), second.(claim.Selection)
	listed := affine.Listed(q)
	partner := slices.Repeat([]int{-1}, q.P) // of the first of each couple
	starts := map[int][]int{}
	for _, pair := range to {
		d := q.Residue(pair[1] - pair[0])
		partner[pair[0]], starts[d] = pair[1], append(starts[d], pair[0])
	}
	image := func(a, b int, pair [2]int) (x, y int) {
		x, y = (a*pair[0]+b)%q.P, (a*pair[1]+b)%q.P
		if _, reversed := affine.Difference(listed, a, q.Residue(pair[1]-pair[0])); reversed {
			return y, x
		}
		return x, y
	}
	multipliers, _ := affine.Multipliers(q)
	verdict := &equivalent.Verdict{Group: affine.CouplesName(q.P, multipliers)}
	for _, a := range multipliers {
		x, y := image(a, 0, from[0])
		for _, start := range starts[q.Residue(y-x)] {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			b := q.Residue(start - x)
			if !slices.ContainsFunc(from, func(pair [2]int) bool { x, y := image(a, b, pair); return partner[x] != y }) {
				verdict.Map = &equivalent.Map{Matrix: [][]int{{a}}, Shift: []int{b}, Words: fmt.Sprintf("Move each seat x to %dx + %d modulo %d.", a, b, q.P)}
				return verdict, nil
			}
		}
	}
	return verdict, nil
}
