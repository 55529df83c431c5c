package benchmarks

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"hatcheck/claim"
)

// A Cost is what one build spent on one question. Its times are CPU seconds.
type Cost struct {
	Verdict
	// Solve is the time to search, to check and to save, and Verify that of a later verify.
	Solve  float64 `json:"solve"`
	Verify float64 `json:"verify"`
	// Bytes is the size of the gzipped certificate.
	Bytes int64 `json:"bytes"`
	// Failure holds the last words of a run that crashed, or whose certificate did not verify.
	Failure string `json:"failure,omitempty"`
}

// A Duel is one question, with the runs of each build.
type Duel struct {
	Question string `json:"question"`
	This     []Cost `json:"this"`
	Other    []Cost `json:"other"`
}

// A Comparison sets this build of hatcheck beside another.
type Comparison struct {
	Conditions
	Duels []Duel `json:"rows"`
}

// Compare runs each row under Self and under the other program. They take turns, and take
// turns to go first, so that a drift in the machine's speed favours neither. If ctx ends
// first, it returns the rows that are complete.
func (s Setup) Compare(ctx context.Context, rows []Row, other string) (*Comparison, error) {
	folder, rows, err := s.scratch(rows)
	defer func() { _ = os.RemoveAll(folder) }() // nothing in it is needed
	if err != nil {
		return nil, err
	}
	comparison := &Comparison{Conditions: s.conditions()}
	programs := []string{s.Self, other}
	order := []int{0, 1}
	for _, row := range rows {
		if _, err := s.question(ctx, row); err != nil {
			return nil, err
		}
		var costs [2][]Cost
		var said []Verdict
		for range s.Repeats {
			for _, i := range order {
				s.Announce(row.Name + ": " + programs[i])
				cost, err := s.cost(ctx, programs[i], row, filepath.Join(folder, "certificate.json.gz"))
				if ctx.Err() != nil {
					comparison.Interrupted = true
					return comparison, nil
				} else if err != nil {
					cost = Cost{Failure: err.Error()}
				}
				costs[i] = append(costs[i], cost)
				said = append(said, cost.Verdict)
			}
			slices.Reverse(order)
		}
		comparison.Duels = append(comparison.Duels, Duel{row.Name, costs[0], costs[1]})
		if contradict(said) {
			comparison.Disagreements = append(comparison.Disagreements, row.Name)
		}
	}
	return comparison, nil
}

// cost has a build answer a row, save its certificate at path, and verify it.
func (s Setup) cost(ctx context.Context, program string, row Row, path string) (c Cost, err error) {
	defer func() { _ = os.Remove(path) }() // the next run must not find it
	s.Self = program
	solved, err := s.hatcheck(ctx, row, "--json", "--out", path)
	if err != nil {
		return c, err
	}
	if json.Unmarshal([]byte(solved.stdout), &c.Verdict) != nil || c.Answer == "" {
		return c, solved.complaint()
	}
	c.Solve = solved.cpu
	if c.Answer == claim.Unknown {
		return c, nil
	}
	file, err := os.Stat(path)
	if err != nil {
		return c, err
	}
	verified, err := run(ctx, 2*s.Cap+grace, s.confine, program, "verify", path)
	if err != nil {
		return c, err
	}
	if verified.status != 0 {
		return c, fmt.Errorf("verify: %w", verified.complaint())
	}
	c.Verify, c.Bytes = verified.cpu, file.Size()
	return c, nil
}

// medianCost is the median run, unless one failed.
func medianCost(runs []Cost) Cost {
	if i := slices.IndexFunc(runs, func(c Cost) bool { return c.Failure != "" }); i >= 0 {
		return runs[i]
	}
	return middle(runs, func(c Cost) float64 { return c.Solve })
}

func (c Cost) cells() []string {
	switch {
	case c.Failure != "":
		return []string{"failed", "", "", ""}
	case !c.answered():
		return []string{c.String(), figure(c.Solve), "", ""}
	}
	return []string{c.String(), figure(c.Solve), figure(c.Verify), figure(float64(c.Bytes) / 1e3)}
}

// WriteMarkdown writes a line for each build on each question, and their ratios if both answer.
func (c *Comparison) WriteMarkdown(w io.Writer) {
	fmt.Fprintf(w, "%s\nTimes are CPU seconds of the median run. Solve includes the check and the saving.\n\n", c.Conditions)
	lines := table{{"Question", "Build", "Answer", "Solve s", "Verify s", "Gzipped kB"}}
	var failures string
	for _, d := range c.Duels {
		this, other := medianCost(d.This), medianCost(d.Other)
		lines = append(lines, append([]string{d.Question, "this"}, this.cells()...), append([]string{"", "other"}, other.cells()...))
		if this.answered() && other.answered() {
			lines = append(lines, []string{
				"", "other over this", "",
				figure(other.Solve / this.Solve), figure(other.Verify / this.Verify), figure(float64(other.Bytes) / float64(this.Bytes)),
			})
		}
		if this.Failure != "" {
			failures += fmt.Sprintf("\nThis build failed on %s: %s\n", d.Question, this.Failure)
		}
		if other.Failure != "" {
			failures += fmt.Sprintf("\nThe other build failed on %s: %s\n", d.Question, other.Failure)
		}
	}
	lines.writeMarkdown(w)
	fmt.Fprint(w, failures)
}

// Files gives what a report saves beside its Markdown and JSON.
func (c *Comparison) Files() map[string]func(io.Writer) error {
	t := table{{"question", "build", "answer", "lower", "upper", "solve", "verify", "bytes", "failure"}}
	add := func(question, build string, runs []Cost) {
		for _, r := range runs {
			t = append(t, []string{
				question, build, string(r.Answer), optional(r.Lower), optional(r.Upper),
				exact(r.Solve), exact(r.Verify), strconv.FormatInt(r.Bytes, 10), r.Failure,
			})
		}
	}
	for _, d := range c.Duels {
		add(d.Question, "this", d.This)
		add(d.Question, "other", d.Other)
	}
	return map[string]func(io.Writer) error{"builds.csv": t.writeCSV}
}
