package question

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
	"hatcheck/cmd/hatcheck/internal/picture"
)

var coinsCommand = Command{
	Use:   "coins N F",
	Short: "Prove as many coins genuine as a few weighings can",
	Long: `Exactly F of N coins are fakes, all equally and slightly heavier than the rest. Find the
most coins that adaptive weighings on a balance always prove genuine. One and two
weighings are solved exactly; three get certified bounds.`,
	Example:     "  hatcheck coins 100 4\n  hatcheck coins 100 4 --check strategy.txt",
	Uncountable: true,
	AddFlags: func(flags *pflag.FlagSet) Parser {
		weighings := flags.Int("weighings", 2, "the weighings allowed, at most 3")
		return integerParser("N F", func(n []int) claim.Question { return claim.Coins{N: n[0], Fakes: n[1], Weighings: *weighings} })
	},
	kinds: []anyKind{&coinsKind},
}

var coinsKind = kind[claim.Coins]{
	word: wordCoins,
	meaning: func(claim.Coins) string {
		return "The fakes are equally and slightly heavier than the rest. Each weighing has equally many coins on the pans, and may depend on those before it."
	},
	place: func(q claim.Coins) Place {
		return inGrid("Coins proved genuine in $w$ weighings, of $n$ with $f$ fakes", Size{"w", q.Weighings}, Size{"n", q.N}, Size{"f", q.Fakes})
	},
	read:  readWeighingTree,
	write: writeWeighingTree,
	draw: func(_ context.Context, p *picture.Picture, _ claim.Coins, w claim.Witness) error {
		if w != nil {
			drawWeighingTree(p, w.(claim.WeighingTree))
		}
		return nil
	},
}

func wordCoins(q claim.Coins, c *claim.Certificate, r *answer.Report) {
	amount := answer.Span(c.Lower, c.Upper)
	if c.Answer == claim.Optimal {
		amount += ", and no more,"
	}
	r.Sentence = fmt.Sprintf("Of %s with %s, %s can be proved genuine in %s.",
		answer.Counted(q.N, "coin"), answer.Counted(q.Fakes, "heavy fake"), amount, answer.Counted(q.Weighings, "weighing"))
	if tree, ok := c.Witness.(claim.WeighingTree); ok {
		r.Solution = treeLines(&tree, fmt.Sprintf("Number the coins 1-%d: ", q.N), "  ")
	}
}

func treeLines(t *claim.WeighingTree, lead, indent string) []string {
	switch {
	case !t.Weighs() && len(t.Genuine) == 0:
		return []string{lead + "no coin is proved genuine."}
	case !t.Weighs():
		return []string{fmt.Sprintf("%s%s must be genuine (%s).", lead, t.Genuine, answer.Counted(t.Genuine.Len(), "coin"))}
	}
	lines := []string{fmt.Sprintf("%sweigh %s against %s (%d a pan).", lead, t.Left, t.Right, t.Left.Len())}
	for i, outcome := range []string{"If the left is heavier, ", "If they balance, ", "If the right is heavier, "} {
		if next := t.Next()[i]; next != nil {
			lines = append(lines, treeLines(next, indent+outcome, indent+"  ")...)
		}
	}
	return lines
}

// mostCoinText bounds a list of coins in a drawing; the words have it in full.
const mostCoinText = 40

// drawWeighingTree draws from left to right, a leaf to a line. The words already are the terminal's tree.
func drawWeighingTree(p *picture.Picture, root claim.WeighingTree) {
	const pitch, gap = 40, 44
	d, font := &p.Drawing, drawing.Font{Size: 12}
	texts := func(t *claim.WeighingTree) [2]string {
		coins := func(s claim.CoinSet) string { return picture.Shorten(s.String(), mostCoinText) }
		if t.Weighs() {
			return [2]string{"left: " + coins(t.Left), "right: " + coins(t.Right)}
		}
		return [2]string{fmt.Sprint(t.Genuine.Len(), " genuine:"), coins(t.Genuine)}
	}
	var widths [4]float64
	var measure func(t *claim.WeighingTree, depth int)
	measure = func(t *claim.WeighingTree, depth int) {
		if t != nil {
			widths[depth] = max(widths[depth], font.Width(texts(t)[0])+14, font.Width(texts(t)[1])+14)
			for _, next := range t.Next() {
				measure(next, depth+1)
			}
		}
	}
	measure(&root, 0)
	bottom := 0.0
	var place func(t *claim.WeighingTree, depth int, x float64) (y float64)
	place = func(t *claim.WeighingTree, depth int, x float64) float64 {
		fork, heights := x+widths[depth]+10, []float64{}
		for i, next := range t.Next() {
			if next != nil {
				y := place(next, depth+1, fork+gap)
				d.Line(drawing.At(fork, y), drawing.At(fork+gap, y), drawing.Grey, 1.2)
				d.Text(drawing.At(fork+gap/2, y-9), "L "+">=<"[i:i+1]+" R", drawing.Font{Size: 11, Anchor: drawing.Centre})
				heights = append(heights, y)
			}
		}
		y, fill := bottom, picture.HueOf(2).Pale
		if len(heights) == 0 {
			bottom += pitch
		} else {
			y, fill = heights[len(heights)/2], picture.HueOf(0).Pale
			d.Line(drawing.At(fork, heights[0]), drawing.At(fork, slices.Max(heights)), drawing.Grey, 1.2)
			d.Line(drawing.At(fork-10, y), drawing.At(fork, y), drawing.Grey, 1.2)
		}
		d.Box(drawing.At(x, y-17), widths[depth], 34, drawing.Style{Fill: fill})
		for i, text := range texts(t) {
			d.Text(drawing.At(x+7, y-7+14*float64(i)), text, font)
		}
		return y
	}
	place(&root, 0, 0)
	p.Caption = append(p.Caption, "L > R means that the left pan is heavier. Start at the first box, weigh the coins that it lists, and follow the outcome.")
}
