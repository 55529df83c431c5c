package answer

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"hatcheck/claim"
)

func init() {
	register(wordCoins)
	register(wordBaron)
	register(wordRooms)
	register(wordLowest)
}

func wordCoins(q claim.Coins, c *claim.Certificate, r *Report) {
	amount := span(c.Lower, c.Upper)
	if c.Answer == claim.Optimal {
		amount += ", and no more,"
	}
	r.Sentence = fmt.Sprintf("Of %s with %s, %s can be proved genuine in %s.",
		counted(q.N, "coin"), counted(q.Fakes, "heavy fake"), amount, counted(q.Weighings, "weighing"))
	if tree, ok := c.Witness.(claim.WeighingTree); ok {
		r.Solution = treeLines(&tree, fmt.Sprintf("Number the coins 1-%d: ", q.N), "  ")
	}
}

func treeLines(t *claim.WeighingTree, lead, indent string) []string {
	switch {
	case !t.Weighs() && len(t.Genuine) == 0:
		return []string{lead + "no coin is proved genuine."}
	case !t.Weighs():
		return []string{fmt.Sprintf("%s%s must be genuine (%s).", lead, t.Genuine, counted(t.Genuine.Len(), "coin"))}
	}
	lines := []string{fmt.Sprintf("%sweigh %s against %s (%d a pan).", lead, t.Left, t.Right, t.Left.Len())}
	for i, outcome := range []string{"If the left is heavier, ", "If they balance, ", "If the right is heavier, "} {
		if next := t.Next()[i]; next != nil {
			lines = append(lines, treeLines(next, indent+outcome, indent+"  ")...)
		}
	}
	return lines
}

func wordBaron(q claim.Baron, c *claim.Certificate, r *Report) {
	noun := "weighings"
	if c.Upper != nil && c.Upper.Cmp(big.NewInt(1)) == 0 {
		noun = "weighing"
	}
	r.Sentence = fmt.Sprintf("The Baron needs %s %s to prove the weight of one of the coins 1..%d.", span(c.Lower, c.Upper), noun, q.N)
	d, ok := c.Witness.(claim.Demonstration)
	if !ok {
		return
	}
	for _, w := range d.Weighings {
		r.Solution = append(r.Solution, fmt.Sprintf("  %s %s %s", Addends(w.Left), Relation(w), Addends(w.Right)))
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

// Addends writes the Baron's coins as a sum, such as "1 + ... + 5 + 8".
func Addends(s claim.CoinSet) string {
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

// Relation is the outcome of one of the Baron's weighings: "<", "=" or ">".
func Relation(w claim.Weighing) string {
	return [3]string{"<", "=", ">"}[1+big.NewInt(w.Left.Grams()-w.Right.Grams()).Sign()]
}

// mostViewsShown keeps a logician's table to one line.
const mostViewsShown = 9

func wordRooms(q claim.Rooms, c *claim.Certificate, r *Report) {
	who := fmt.Sprintf("%s with hats in %s", counted(q.N, "logician"), counted(q.K, "colour"))
	what := fmt.Sprintf("keep the colours apart in %s", counted(q.Rooms, "room"))
	r.Sentence = either(c, who+" can always "+what+".", who+" cannot always "+what+".", "Whether "+who+" can always "+what+" is undecided.")
	switch w := c.Witness.(type) {
	case claim.RoomRule:
		r.Solution = []string{"Each logician goes to a room of their own."}
		if w == claim.RoomOfSum {
			r.Solution = []string{
				fmt.Sprintf("Number the colours and rooms from 0. Add up the colours that you see, and go to that room modulo %d.", q.K),
				"If all the hats add up to S, those of colour x meet in room S − x.",
			}
		}
	case claim.RoomTable:
		for i := 0; i < q.N && len(w[i]) <= mostViewsShown; i++ {
			var entries []string
			for view, room := range w[i] {
				entries = append(entries, fmt.Sprintf("%s→%d", SeenHats(q, view), room))
			}
			r.Solution = append(r.Solution, fmt.Sprintf("Logician %d, hats seen→room: %s", i+1, strings.Join(entries, "  ")))
		}
	case nil:
		if c.Answer == claim.No {
			r.Solution = []string{fmt.Sprintf("When %d of them wear different colours, two of those must share a room.", q.Rooms+1)}
		}
	}
}

// SeenHats writes a logician's view as the colours of the others, such as "0,2".
func SeenHats(q claim.Rooms, view int) string {
	colours := make([]string, q.N-1)
	for i := len(colours) - 1; i >= 0; i, view = i-1, view/q.K {
		colours[i] = fmt.Sprint(view % q.K)
	}
	return strings.Join(colours, ",")
}

func wordLowest(q claim.Lowest, c *claim.Certificate, r *Report) {
	game := fmt.Sprintf("the lowest unique number game for %s, with stakes %s on a tie",
		counted(q.N, "player"), map[claim.Ties]string{claim.TiesRefund: "refunded", claim.TiesLose: "lost"}[q.Ties])
	m, ok := c.Witness.(claim.Mixture)
	if !ok {
		r.Sentence = "No equilibrium was found of " + game + "."
		return
	}
	r.Sentence = "These chances are a symmetric equilibrium of " + game + "."
	rare := false
	for i, numerator := range m.Numerators {
		chance := big.NewRat(numerator, m.Denominator)
		digits, exact := chance.FloatPrec()
		if !exact {
			digits = 20
		}
		r.Probabilities = append(r.Probabilities, json.Number(chance.FloatString(digits)))
		switch {
		case chance.Cmp(big.NewRat(1, 100_000)) < 0:
			rare = rare || numerator > 0
		case chance.Denom().BitLen() <= 20:
			r.Solution = append(r.Solution, fmt.Sprintf("%4d  %s", i+1, chance.RatString()))
		default:
			r.Solution = append(r.Solution, fmt.Sprintf("%4d  %s", i+1, chance.FloatString(9)))
		}
	}
	if rare {
		r.Solution = append(r.Solution, fmt.Sprintf("The other numbers up to %d have chances below 0.00001; --json lists them.", len(m.Numerators)))
	}
	r.Details = append(r.Details, "In exact arithmetic, no deviation to any positive integer gains more than 10^-9 of a stake.")
}
