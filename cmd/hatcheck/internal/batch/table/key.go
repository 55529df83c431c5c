package table

import (
	"fmt"
	"slices"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/batch/published"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
)

// A key decides which cells of a LaTeX table carry a mark, and explains the marks in the caption.
type key struct {
	cells []*Cell
	// usualForYes and usual are the commonest evidence for a yes, and for all else. They need no mark.
	usualForYes, usual claim.Evidence
	// sources lists those of the published bounds. If there are several, each has a number.
	sources []string
}

// kindsOfEvidence are in the order of strength, which also breaks ties for the commonest.
var kindsOfEvidence = []struct {
	claim.Evidence
	mark, words string
}{
	{claim.ByWitness, `\ast`, "a checked witness alone"},
	{claim.ByProof, `\ddagger`, "a checked proof"},
	{claim.ByTheorem, `\dagger`, "a cited theorem"},
}

var kindsOfStanding = []struct {
	published.Standing
	mark, words string
}{
	{published.Contradicts, "!", "contradicts them"},
	{published.Better, "+", "is better"},
	{published.Mixed, `\pm`, "is better on one side only"},
	{published.Equal, "=", "is equal"},
	{published.Behind, "-", "is behind"},
}

func newKey(cells []*Cell) key {
	k := key{cells: cells, usualForYes: commonest(cells, true), usual: commonest(cells, false)}
	for _, cell := range cells {
		if cell.Published != nil && !slices.Contains(k.sources, cell.Published.Source) {
			k.sources = append(k.sources, cell.Published.Source)
		}
	}
	return k
}

// commonest is the evidence of most of the cells that say yes, or of most of the others.
func commonest(cells []*Cell, yes bool) (usual claim.Evidence) {
	counts := map[claim.Evidence]int{}
	for _, cell := range cells {
		if (cell.Answer == claim.Yes) == yes && cell.showsResult() {
			counts[cell.Evidence]++
		}
	}
	for _, kind := range kindsOfEvidence {
		if counts[kind.Evidence] > counts[usual] {
			usual = kind.Evidence
		}
	}
	return usual
}

// showsResult is false for a question mark, which needs no evidence.
func (c *Cell) showsResult() bool { return c.value() != "?" }

func (k key) isUnusual(c *Cell) bool {
	if !c.showsResult() {
		return false
	}
	if c.Answer == claim.Yes {
		return c.Evidence != k.usualForYes
	}
	return c.Evidence != k.usual
}

// marks lists the superscripts of a cell.
func (k key) marks(c *Cell) (marks []string) {
	for _, kind := range kindsOfEvidence {
		if c.Evidence == kind.Evidence && k.isUnusual(c) {
			marks = append(marks, kind.mark)
		}
	}
	for _, kind := range kindsOfStanding {
		if c.stands(kind.Standing) {
			marks = append(marks, kind.mark)
		}
	}
	if c.Published != nil && len(k.sources) > 1 {
		marks = append(marks, sourceMark(slices.Index(k.sources, c.Published.Source)))
	}
	return marks
}

// sourceMark is a letter, since a number there would read as an exponent.
func sourceMark(index int) string {
	const letters = 26
	return `\mathrm{` + strings.Repeat(string(rune('a'+index%letters)), 1+index/letters) + "}"
}

// sentences follow the title in the caption, each after a space.
func (k key) sentences() string {
	var text string
	if slices.ContainsFunc(k.cells, func(c *Cell) bool { return c.asksForValue() && c.Answer == claim.Unknown }) {
		text += " Where the value is open, the entry gives its bounds."
	}
	return text + k.evidenceSentence() + k.standingSentences()
}

func (k key) evidenceSentence() string {
	var usual, marked []string
	for _, kind := range kindsOfEvidence {
		if kind.Evidence == k.usualForYes {
			usual = append(usual, "a yes rests on "+strings.TrimSuffix(kind.words, " alone"))
		}
		if kind.Evidence == k.usual {
			usual = append(usual, k.usualClause(kind.words))
		}
		if slices.ContainsFunc(k.cells, func(c *Cell) bool { return c.Evidence == kind.Evidence && k.isUnusual(c) }) {
			marked = append(marked, fmt.Sprintf("$%s$ marks %s", kind.mark, kind.words))
		}
	}
	if usual == nil {
		return ""
	}
	sentence := strings.Join(append([]string{strings.Join(usual, ", and ")}, marked...), "; ")
	return " " + strings.ToUpper(sentence[:1]) + sentence[1:] + "."
}

func (k key) usualClause(evidence string) string {
	switch {
	case !slices.ContainsFunc(k.cells, (*Cell).asksForValue):
		return "a no rests on " + evidence
	case k.usual == claim.ByWitness:
		return "each bound rests on a checked witness"
	}
	return "each bound rests on a checked witness or on " + evidence
}

func (k key) standingSentences() string {
	if k.sources == nil {
		return ""
	}
	var marks, sources []string
	for _, kind := range kindsOfStanding {
		if slices.ContainsFunc(k.cells, func(c *Cell) bool { return c.stands(kind.Standing) }) {
			marks = append(marks, fmt.Sprintf("$%s$ %s", kind.mark, kind.words))
		}
	}
	for i, source := range k.sources {
		source = drawing.EscapeTeX(source)
		if len(k.sources) > 1 {
			source = "$^{" + sourceMark(i) + "}$" + source
		}
		sources = append(sources, source)
	}
	text := fmt.Sprintf(" Beside the published bounds (from: %s), an entry with %s.", strings.Join(sources, ", "), strings.Join(marks, ", one with "))
	if slices.ContainsFunc(k.cells, func(c *Cell) bool { return c.asksForValue() && (c.improvesLower() || c.improvesUpper()) }) {
		text += " A bound in bold is tighter than the published one."
	}
	return text
}
