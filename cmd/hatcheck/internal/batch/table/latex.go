package table

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"hatcheck/cmd/hatcheck/internal/format/drawing"
)

// These widths are in points, for an article set at 10 pt.
const (
	lineWidth = 345.0
	// characterWidth is a little more than a digit's, for the dash and for bold type.
	characterWidth = 5.4
	columnGap      = 12.0
	// A column of text that is wider than widestText gets that width, and its lines are broken.
	widestText = 0.32 * lineWidth
)

// writeLaTeX writes a longtable with the rules of booktabs. One that is too wide for the
// page is cut into several, each with the labels of the rows.
func (s sheet) writeLaTeX(w io.Writer) {
	key := newKey(s.cells())
	caption := texOfCaption(s.caption) + key.sentences()
	widths := s.widths(key)
	for i, columns := range s.blocks(widths) {
		if i > 0 {
			fmt.Fprintln(w)
			caption = texOfCaption(s.caption) + " Continued."
		}
		var layout string
		var heads []string
		for _, column := range columns {
			layout += s.alignment(column, widths[column])
			heads = append(heads, texOfCaption(s.heads[column]))
		}
		head := "\\toprule\n" + strings.Join(heads, " & ") + " \\\\\n\\midrule\n"
		fmt.Fprintf(w, "\\begin{longtable}{@{}%s@{}}\n\\caption{%s} \\\\\n", layout, caption)
		fmt.Fprintf(w, "%s\\endfirsthead\n%[1]s\\endhead\n\\bottomrule\n\\endfoot\n", head)
		for _, row := range s.rows {
			writeRow(w, row, columns, s.labels, key)
		}
		fmt.Fprintln(w, `\end{longtable}`)
	}
}

// writeRow leaves out a row that has nothing in these columns but its labels.
func writeRow(w io.Writer, row []entry, columns []int, labels int, key key) {
	texts := make([]string, len(columns))
	for i, column := range columns {
		texts[i] = row[column].tex(key)
	}
	if strings.Join(texts[labels:], "") != "" {
		fmt.Fprintf(w, "%s \\\\\n", strings.Join(texts, " & "))
	}
}

// widths estimates how wide each column would be on one line.
func (s sheet) widths(key key) []float64 {
	const relationSpace = 1 // in characters, round the equals sign of a head
	widths := make([]float64, len(s.heads))
	for column, head := range s.heads {
		longest := utf8.RuneCountInString(strings.ReplaceAll(head, "$", "")) + 2*relationSpace*strings.Count(head, "=")
		for _, row := range s.rows {
			length := utf8.RuneCountInString(row[column].text)
			for _, cell := range row[column].cells {
				length += utf8.RuneCountInString(cell.value()) + len(key.marks(cell))
			}
			longest = max(longest, length)
		}
		widths[column] = characterWidth * float64(longest)
	}
	return widths
}

func (s sheet) isText(column int) bool {
	first := s.rows[0][column]
	return first.text != "" && first.style != numbers
}

func (s sheet) alignment(column int, width float64) string {
	switch {
	case s.isText(column) && width > widestText:
		return fmt.Sprintf(`p{%.2f\linewidth}`, widestText/lineWidth)
	case s.isText(column):
		return "l"
	case column < s.labels:
		return "r"
	}
	return "c"
}

// blocks shares the columns out among tables that fit the line.
func (s sheet) blocks(widths []float64) (blocks [][]int) {
	width := func(columns []int) float64 {
		total := -columnGap
		for _, column := range columns {
			if s.isText(column) {
				total += min(widths[column], widestText) + columnGap
			} else {
				total += widths[column] + columnGap
			}
		}
		return total
	}
	var labels []int
	for column := range s.labels {
		labels = append(labels, column)
	}
	block := labels
	for column := s.labels; column < len(s.heads); column++ {
		if len(block) > s.labels && width(append(slices.Clip(block), column)) > lineWidth {
			blocks, block = append(blocks, block), labels
		}
		block = append(slices.Clip(block), column)
	}
	return append(blocks, block)
}

func (e entry) tex(key key) string {
	var answers []string
	for _, cell := range e.cells {
		answer := texOfValue(cell.value(), cell.improvesLower(), cell.improvesUpper())
		if marks := key.marks(cell); marks != nil {
			answer = strings.Replace(answer+"$^{"+strings.Join(marks, "")+"}$", "$$", "", 1)
		}
		answers = append(answers, answer)
	}
	switch {
	case e.text == "":
		return strings.Join(answers, "; ")
	case e.style == numbers:
		return texOfValue(e.text, false, false)
	case e.style == prose:
		return drawing.EscapeTeX(e.text)
	}
	return `\raggedright\texttt{` + drawing.EscapeTeX(e.text) + "}"
}

// texOfValue sets a number or a range in math mode, with either end in bold. Words stay text.
func texOfValue(value string, boldLower, boldUpper bool) string {
	if !strings.ContainsAny(value, "0123456789") {
		return value
	}
	set := func(number string, bold bool) string {
		if bold {
			return `\mathbf{` + number + "}"
		}
		return number
	}
	lower, upper, isRange := strings.Cut(value, "–")
	switch {
	case !isRange:
		return "$" + set(value, boldLower || boldUpper) + "$"
	case lower == "?":
		return `$\le ` + set(upper, boldUpper) + "$"
	case upper == "?":
		return `$\ge ` + set(lower, boldLower) + "$"
	}
	return "$" + set(lower, boldLower) + "$--$" + set(upper, boldUpper) + "$"
}

func (c *Cell) improvesLower() bool {
	return c.Published != nil && c.Lower != nil && (c.Published.Lower == nil || c.Lower.Cmp(c.Published.Lower) > 0)
}

func (c *Cell) improvesUpper() bool {
	return c.Published != nil && c.Upper != nil && (c.Published.Upper == nil || c.Upper.Cmp(c.Published.Upper) < 0)
}

// texOfMathematics turns the names of sizes into TeX.
var texOfMathematics = strings.NewReplacer("μ", `\mu`, "d1", "d_1", "d2", "d_2")

// texOfCaption translates what stands between dollar signs. The rest of a caption is our own
// prose, which holds nothing that TeX would misread.
func texOfCaption(caption string) string {
	parts := strings.Split(caption, "$")
	for i, part := range parts {
		if i%2 == 1 {
			parts[i] = texOfMathematics.Replace(part)
		}
	}
	return strings.Join(parts, "$")
}
