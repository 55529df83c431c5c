package question

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
	"hatcheck/cmd/hatcheck/internal/picture"
)

var baronCommand = Command{
	Use:   "baron N",
	Short: "Prove the weight of one of the coins 1..N in the fewest weighings",
	Long: `Baron Münchhausen knows which of N coins weighs 1, 2, ..., N grams; his audience knows
only that these are the weights. Find the fewest weighings that prove one coin's weight.`,
	Example:     "  hatcheck baron 8\n  hatcheck baron 1000",
	Uncountable: true,
	AddFlags: func(*pflag.FlagSet) Parser {
		return integerParser("N", func(n []int) claim.Question { return claim.Baron{N: n[0]} })
	},
	kinds: []anyKind{&baronKind},
}

var baronKind = kind[claim.Baron]{
	word: wordBaron,
	meaning: func(claim.Baron) string {
		return "The Baron knows which coin has which weight, and his audience only the list of weights. Here each coin is named by its weight."
	},
	place: func(q claim.Baron) Place { return inGrid("The Baron's weighings for $n$ coins", Size{"n", q.N}) },
	read:  readDemonstration,
	write: writeDemonstration,
	draw: func(_ context.Context, p *picture.Picture, _ claim.Baron, w claim.Witness) error {
		if w != nil {
			drawDemonstration(p, w.(claim.Demonstration))
		}
		return nil
	},
}

func wordBaron(q claim.Baron, c *claim.Certificate, r *answer.Report) {
	noun := "weighings"
	if c.Upper != nil && c.Upper.Cmp(big.NewInt(1)) == 0 {
		noun = "weighing"
	}
	r.Sentence = fmt.Sprintf("The Baron needs %s %s to prove the weight of one of the coins 1..%d.", answer.Span(c.Lower, c.Upper), noun, q.N)
	d, ok := c.Witness.(claim.Demonstration)
	if !ok {
		return
	}
	for _, w := range d.Weighings {
		r.Solution = append(r.Solution, fmt.Sprintf("  %s %s %s", addends(w.Left), relation(w), addends(w.Right)))
	}
	if len(d.Multipliers) > 0 {
		r.Checked = "was checked by the rearrangement inequality"
	}
	conclusion := fmt.Sprintf("coin %d weighs %[1]d.", d.Coin)
	switch {
	case len(d.Weighings) == 0:
		conclusion = "There is only one coin, so " + conclusion
	case len(d.Multipliers) == 0:
		conclusion = "In every order of the weights that gives these outcomes, " + conclusion
	case slices.ContainsFunc(d.Multipliers, func(m int) bool { return m != 1 }):
		conclusion = fmt.Sprintf("Add the outcomes with the multipliers %v: by the rearrangement inequality, the sum holds only if %s", d.Multipliers, conclusion)
	case len(d.Weighings) == 1:
		conclusion = "Even with the lightest coins against the heaviest, this holds only if " + conclusion
	default:
		conclusion = "Add these, and cancel: even with the lightest coins against the heaviest, the sum holds only if " + conclusion
	}
	r.Solution = append(r.Solution, conclusion)
}

// addends writes the Baron's coins as a sum, such as "1 + ... + 5 + 8".
func addends(s claim.CoinSet) string {
	var terms []string
	for _, run := range s {
		if run[1]-run[0] > 2 {
			terms = append(terms, fmt.Sprintf("%d + ... + %d", run[0], run[1]))
			continue
		}
		for coin := run[0]; coin <= run[1]; coin++ {
			terms = append(terms, fmt.Sprint(coin))
		}
	}
	if terms == nil {
		return "0"
	}
	return strings.Join(terms, " + ")
}

// relation is the outcome of one of the Baron's weighings: "<", "=" or ">".
func relation(w claim.Weighing) string {
	return [3]string{"<", "=", ">"}[1+big.NewInt(w.Left.Grams()-w.Right.Grams()).Sign()]
}

func drawDemonstration(p *picture.Picture, shown claim.Demonstration) {
	d, font := &p.Drawing, drawing.Font{Size: 13, Anchor: drawing.Centre}
	sum := func(s claim.CoinSet) string { return picture.Shorten(addends(s), mostCoinText) }
	pan := 100.0
	for _, w := range shown.Weighings {
		pan = max(pan, font.Width(sum(w.Left))+12, font.Width(sum(w.Right))+12)
	}
	for i, w := range shown.Weighings {
		pivot, sink := drawing.At(0, 110*float64(i)), 8*float64(cmp.Compare(w.Left.Grams(), w.Right.Grams()))
		ends := [2]drawing.Point{pivot.Plus(-pan/2-24, sink), pivot.Plus(pan/2+24, -sink)}
		d.Line(ends[0], ends[1], drawing.Ink, 3)
		d.Line(pivot, pivot.Plus(-12, 24), drawing.Ink, 2)
		d.Line(pivot, pivot.Plus(12, 24), drawing.Ink, 2)
		d.Line(pivot.Plus(-22, 24), pivot.Plus(22, 24), drawing.Ink, 2)
		d.Text(pivot.Plus(0, -30), relation(w), drawing.Font{Size: 18, Anchor: drawing.Centre})
		for side, coins := range []claim.CoinSet{w.Left, w.Right} {
			tray := ends[side].Plus(-pan/2, -16)
			d.Box(tray.Plus(0, -28), pan, 28, drawing.Style{Fill: picture.HueOf(4).Pale})
			d.Text(tray.Plus(pan/2, -14), sum(coins), font)
			d.Line(tray, tray.Plus(pan, 0), drawing.Ink, 2)
			d.Line(ends[side], tray.Plus(pan/2, 0), drawing.Ink, 2)
		}
	}
	p.Caption = append(p.Caption, "Each coin is named by its weight.", p.Solution[len(p.Solution)-1])
}
