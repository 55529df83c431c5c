// Package table answers the hat questions for a range of n and k, and sets the answers
// out as text, CSV, JSON, Markdown or LaTeX.
package table

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"hatcheck/claim"
)

// Formats lists the formats of Write.
var Formats = []string{"text", "csv", "json", "markdown", "latex"}

// A Table is what JSON shows. The other formats show it through grids.
type Table struct {
	Cells []Cell `json:"cells"`
	// S is set for perfect pairs only.
	S []Exponent `json:"s,omitempty"`

	// grids are for people, and records, a line for each cell, for programs.
	grids   []grid
	records [][]string
}

// A grid's first row is its heading.
type grid struct {
	caption string
	rows    [][]string
}

// Write sets the table out in one of the Formats.
func (t *Table) Write(w io.Writer, format string) error {
	switch format {
	case "csv":
		return csv.NewWriter(w).WriteAll(t.records)
	case "json":
		return json.NewEncoder(w).Encode(t)
	}
	write := map[string]func(grid, io.Writer) error{"text": grid.text, "markdown": grid.markdown, "latex": grid.latex}[format]
	if write == nil {
		return claim.Inputf("there is no format %q", format)
	}
	out := bufio.NewWriter(w) // keeps the first error for Flush
	for i, g := range t.grids {
		if i > 0 {
			fmt.Fprintln(out)
		}
		if err := write(g, out); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (g grid) text(w io.Writer) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, g.caption)
	for _, row := range g.rows {
		fmt.Fprintln(out, strings.Join(row, "\t"))
	}
	return out.Flush()
}

func (g grid) markdown(w io.Writer) error {
	escape := strings.NewReplacer("|", `\|`, "*", `\*`, `\`, `\\`, "\t", " | ")
	fmt.Fprintf(w, "%s\n\n", escape.Replace(g.caption))
	for i, row := range g.rows {
		fmt.Fprintf(w, "| %s |\n", escape.Replace(strings.Join(row, "\t")))
		if i == 0 {
			fmt.Fprintf(w, "|%s\n", strings.Repeat("---|", len(row)))
		}
	}
	return nil
}

// latex writes a longtable, since a table of pairs runs over many pages.
func (g grid) latex(w io.Writer) error {
	escape := strings.NewReplacer("\t", " & ", "–", "--", "--", "-{}-", `\`, `\textbackslash{}`, "^", `\^{}`, "~", `\~{}`,
		"&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "{", `\{`, "}", `\}`, "<", "$<$", ">", "$>$")
	columns := strings.Repeat("l", len(g.rows[0]))
	if g.rows[0][len(columns)-1] == "reason" {
		columns = columns[1:] + `p{0.5\linewidth}`
	}
	fmt.Fprintf(w, "\\begin{longtable}{%s}\n\\caption{%s} \\\\\n", columns, escape.Replace(g.caption))
	for i, row := range g.rows {
		fmt.Fprintf(w, "%s \\\\\n", escape.Replace(strings.Join(row, "\t")))
		if i == 0 {
			fmt.Fprintln(w, `\hline`)
		}
	}
	_, err := fmt.Fprintln(w, `\end{longtable}`)
	return err
}
