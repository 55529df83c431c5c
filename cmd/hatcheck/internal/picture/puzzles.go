package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
)

// mostCoinText bounds a list of coins in a drawing; the words have it in full.
const mostCoinText = 40

// weighingTree draws from left to right, a leaf to a line. The words already are the terminal's tree.
func (p *Picture) weighingTree(root claim.WeighingTree) {
	const pitch, gap = 40, 44
	d, font := &p.Drawing, drawing.Font{Size: 12}
	texts := func(t *claim.WeighingTree) [2]string {
		coins := func(s claim.CoinSet) string { return Shorten(s.String(), mostCoinText) }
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
		y, fill := bottom, hueOf(2).pale
		if len(heights) == 0 {
			bottom += pitch
		} else {
			y, fill = heights[len(heights)/2], hueOf(0).pale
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
	p.caption = append(p.caption, "L > R means that the left pan is heavier. Start at the first box, weigh the coins that it lists, and follow the outcome.")
}

func (p *Picture) demonstration(shown claim.Demonstration) {
	d, font := &p.Drawing, drawing.Font{Size: 13, Anchor: drawing.Centre}
	sum := func(s claim.CoinSet) string { return Shorten(answer.Addends(s), mostCoinText) }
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
		d.Text(pivot.Plus(0, -30), answer.Relation(w), drawing.Font{Size: 18, Anchor: drawing.Centre})
		for side, coins := range []claim.CoinSet{w.Left, w.Right} {
			tray := ends[side].Plus(-pan/2, -16)
			d.Box(tray.Plus(0, -28), pan, 28, drawing.Style{Fill: hueOf(4).pale})
			d.Text(tray.Plus(pan/2, -14), sum(coins), font)
			d.Line(tray, tray.Plus(pan, 0), drawing.Ink, 2)
			d.Line(ends[side], tray.Plus(pan/2, 0), drawing.Ink, 2)
		}
	}
	p.caption = append(p.caption, "Each coin is named by its weight.", p.Solution[len(p.Solution)-1])
}

func (p *Picture) mixture(m claim.Mixture) {
	const least, mostBars = 0.0005, 40
	chance := func(numerator int64) float64 { return float64(numerator) / float64(m.Denominator) }
	bars := min(len(m.Numerators), mostBars)
	for bars > 1 && chance(m.Numerators[bars-1]) < least {
		bars--
	}
	d, longest, rest := &p.Drawing, chance(slices.Max(m.Numerators)), m.Denominator
	for i, numerator := range m.Numerators[:bars] {
		part, y, text := chance(numerator)/longest, 22*float64(i), fmt.Sprintf("%.5f", chance(numerator))
		d.Text(drawing.At(-8, y+8), numeral(i+1), drawing.Font{Size: 12, Anchor: drawing.Right})
		d.Box(drawing.At(0, y), 360*part, 16, drawing.Style{Fill: hueOf(0).strong})
		d.Text(drawing.At(360*part+6, y+8), text, drawing.Font{Size: 12, Colour: drawing.Grey})
		p.Text = append(p.Text, strings.TrimRight(fmt.Sprintf("%3d  %s  %s", i+1, text, strings.Repeat("#", int(50*part+0.5))), " "))
		rest -= numerator
	}
	d.Line(drawing.At(0, -3), drawing.At(0, 22*float64(bars)-3), drawing.Grey, 1)
	p.Solution = nil
	if p.say("Each bar is the chance of naming that number."); rest > 0 {
		p.say("The numbers past %d share the remaining %.2g.", bars, chance(rest))
	}
}
