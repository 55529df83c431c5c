package table

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/batch/results"
)

// Formats lists the formats of Write.
var Formats = []string{"text", "csv", "json", "markdown", "latex"}

// Write sets the table out in one of the Formats.
func (t *Table) Write(w io.Writer, format string) error {
	var write func(sheet, io.Writer)
	switch format {
	case "csv":
		return t.writeCSV(w)
	case "json":
		return json.NewEncoder(w).Encode(t)
	case "text":
		write = sheet.writeText
	case "markdown":
		write = sheet.writeMarkdown
	case "latex":
		write = sheet.writeLaTeX
	default:
		return claim.Inputf("there is no format %q", format)
	}
	out := bufio.NewWriter(w) // keeps the first error for Flush
	for i, s := range t.sheets(format == "latex") {
		if i > 0 {
			fmt.Fprintln(out)
		}
		write(s, out)
	}
	return out.Flush()
}

// plain gives a sheet's caption and its lines, with a tab between two entries. An answer has
// the first letter of its evidence, and its standing.
func (s sheet) plain() (caption string, lines []string) {
	caption = results.Plain(s.caption)
	if s.cells() != nil {
		caption += " Evidence: w witness, p proof, t theorem, n none."
	}
	lines = []string{results.Plain(strings.Join(s.heads, "\t"))}
	for _, row := range s.rows {
		texts := make([]string, len(row))
		for i, e := range row {
			texts[i] = e.plain()
		}
		lines = append(lines, strings.Join(texts, "\t"))
	}
	return caption, lines
}

func (e entry) plain() string {
	var answers []string
	for _, cell := range e.cells {
		answer := cell.value() + " " + string(cell.Evidence[:1])
		if cell.Published != nil {
			answer += " " + string(cell.Published.Standing)
		}
		answers = append(answers, answer)
	}
	return e.text + strings.Join(answers, "; ")
}

func (s sheet) writeText(w io.Writer) {
	caption, lines := s.plain()
	fmt.Fprintln(w, caption)
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, line := range lines {
		fmt.Fprintln(out, line)
	}
	_ = out.Flush() // w keeps the error
}

var escapeMarkdown = strings.NewReplacer("|", `\|`, "*", `\*`, `\`, `\\`, "<", `\<`, "\t", " | ")

func (s sheet) writeMarkdown(w io.Writer) {
	caption, lines := s.plain()
	fmt.Fprintf(w, "%s\n\n", escapeMarkdown.Replace(caption))
	for i, line := range lines {
		fmt.Fprintf(w, "| %s |\n", escapeMarkdown.Replace(line))
		if i == 0 {
			fmt.Fprintf(w, "|%s\n", strings.Repeat("---|", len(s.heads)))
		}
	}
}
