package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/batch/published"
	"hatcheck/cmd/hatcheck/internal/batch/table"
	"hatcheck/cmd/hatcheck/internal/question"
)

// maxTableN bounds a table by n and k, which has a cell for each k up to each n.
const maxTableN = 1024

// questions lists the cells. It gives none where they are to be those of the folder.
func (t *tabulator) questions(ctx context.Context, words []string, bounds *published.Table) (questions []claim.Question, form table.Form, err error) {
	if triangle, ok := triangleOf(words); ok {
		questions, err = t.byNAndK(triangle)
		return questions, triangle.form, err
	}
	switch given := t.cmd.Flags().Changed; {
	case given("max-n") || given("max-k"):
		err = claim.Inputf("--max-n and --max-k go with perfect, dominate or hats alone; elsewhere write a range, as in dominate 1..7 1..3")
	case len(words) > 0 && question.Find(words[0]) == nil:
		err = claim.Inputf("table takes a question, and not %.40q; see 'hatcheck table --help'", strings.Join(words, " "))
	case len(words) > 0:
		questions, _, err = questionsInRanges(ctx, t.cmd, words, t.search.Seed)
	case bounds != nil:
		form.OnlyKnown = t.noSearch
		for _, row := range bounds.Rows {
			questions = append(questions, row.Question)
		}
	case t.dir == "":
		err = claim.Inputf("say which table: perfect, dominate or hats, any question with ranges, or those of --dir or --against")
	}
	return questions, form, err
}

// A triangle is a table with a cell for each k ≤ n.
type triangle struct {
	ask      func(n, k int) claim.Question
	defaultN int
	form     table.Form
}

// triangleOf recognises perfect, dominate or hats without arguments.
func triangleOf(words []string) (triangle, bool) {
	switch {
	case len(words) == 1 && words[0] == "perfect":
		ask := func(n, k int) claim.Question { return claim.Perfect{N: n, K: k} }
		return triangle{ask, 32, table.Form{ByNAndK: true, Exponents: true}}, true
	case len(words) == 1 && words[0] == "dominate":
		ask := func(n, k int) claim.Question { return claim.Dominate{N: n, K: k} }
		return triangle{ask, 7, table.Form{ByNAndK: true, Caption: "The size of a smallest $k$-dominating set of the $n$-cube."}}, true
	case len(words) == 0 || words[0] != "hats":
		return triangle{}, false
	}
	flags := pflag.NewFlagSet("hats", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	colors := flags.Int("colors", 2, "")
	if flags.Parse(words[1:]) != nil || flags.NArg() > 0 {
		return triangle{}, false
	}
	ask := func(n, k int) claim.Question { return claim.Hats{N: n, K: k, Colors: *colors} }
	caption := fmt.Sprintf("The best chance to win with $n$ players, %d colours and at least $k$ guessing right.", *colors)
	return triangle{ask, 7, table.Form{ByNAndK: true, Caption: caption}}, true
}

func (t *tabulator) byNAndK(shape triangle) (questions []claim.Question, err error) {
	maxN := shape.defaultN
	if t.cmd.Flags().Changed("max-n") {
		maxN = t.maxN
	}
	switch {
	case min(maxN, t.maxK) < 1:
		return nil, claim.Inputf("--max-n and --max-k must be at least 1")
	case maxN > maxTableN:
		return nil, claim.Limitf("--max-n is %d, past the limit of %d", maxN, maxTableN)
	}
	for n := 1; n <= maxN; n++ {
		for k := 1; k <= min(n, t.maxK); k++ {
			questions = append(questions, shape.ask(n, k))
		}
	}
	return questions, shape.ask(maxN, 1).Validate()
}
