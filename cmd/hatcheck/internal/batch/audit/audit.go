// Package audit goes through the statements of the hat paper, the pairing paper and the
// puzzle blog, and computes a verdict on each.
//
// A statement's check is a short program that says what it expects at each step. It reaches
// its verdict only if every step comes out so; the first that does not ends it as
// Unexpected, or as Undecided.
package audit

import (
	"context"
	"slices"
	"strings"
	"time"

	"hatcheck/claim"
	"hatcheck/solve"
)

// A Verdict is what a check found.
type Verdict string

// The verdicts. The last two are about the run, and say nothing of the statement.
const (
	Certified    Verdict = "certified"
	Checked      Verdict = "checked"
	Refuted      Verdict = "refuted"
	Corrected    Verdict = "corrected"
	Open         Verdict = "open"
	NotCheckable Verdict = "not checkable"
	Undecided    Verdict = "undecided"
	Unexpected   Verdict = "unexpected"
)

var verdicts = []Verdict{Certified, Checked, Refuted, Corrected, Open, NotCheckable, Undecided, Unexpected}

// A Statement is something that one of the texts says, in our words.
type Statement struct {
	// ID is the text's name, a slash, and a name within it.
	ID string `json:"id"`
	// Topic is a few words for a table, and Says the whole statement.
	Topic string `json:"topic"`
	Says  string `json:"statement"`

	// verdict is reached if check returns, with its reason.
	verdict Verdict
	check   func(*trial) string
}

// A Finding is the verdict on one statement. Its JSON fields are a contract.
type Finding struct {
	Statement
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason"`
	// Shown holds lines to print as they are, such as a counterexample.
	Shown []string `json:"shown,omitempty"`
	// Certificates counts those that were verified, and Evidence is the weakest among them.
	Certificates int            `json:"certificates"`
	Evidence     claim.Evidence `json:"evidence"`
	Files        []string       `json:"files,omitempty"`
}

// titles holds the title of each text, by the name with which its IDs begin.
var titles = map[string]string{
	"hat":     `The hat paper: "A New Variation of Hat Guessing Games"`,
	"pairing": `The pairing paper: "Almost optimal pairing strategy for Tic-Tac-Toe with numerous directions"`,
	"blog":    "The puzzle blog: posts on coins, hats and the lowest number game",
}

func (s Statement) text() string {
	name, _, _ := strings.Cut(s.ID, "/")
	return name
}

func (s Statement) isNamed(name string) bool {
	return s.ID == name || strings.HasPrefix(s.ID, name+"/") || strings.HasPrefix(s.ID, name+"-")
}

// Select lists, in the order of the texts, the statements whose ID is one of the names or
// begins with it up to a slash or a hyphen. No names select all.
func Select(names ...string) ([]Statement, error) {
	all := slices.Concat(partitionStatements(), chanceStatements(), pairingStatements(), remarkStatements(),
		coinStatements(), roomStatements(), lowestStatements(), baronStatements())
	for _, name := range names {
		if !slices.ContainsFunc(all, func(s Statement) bool { return s.isNamed(name) }) {
			return nil, claim.Inputf("there is no statement %.40q; name hat, pairing or blog, or one that --list shows, such as hat/theorem-8", name)
		}
	}
	return slices.DeleteFunc(all, func(s Statement) bool {
		return len(names) > 0 && !slices.ContainsFunc(names, s.isNamed)
	}), nil
}

// An Auditor checks statements one at a time, and remembers the answers that they share.
type Auditor struct {
	// Solve answers the questions. It is not trusted: each certificate is verified again.
	Solve   func(context.Context, claim.Question, solve.Options) (*solve.Result, error)
	Options solve.Options
	// Timeout is for each statement; 0 is no limit.
	Timeout time.Duration
	// Attempt is how long to try a question that is believed to be open.
	Attempt time.Duration
	// Save, if set, is given each certificate that a check rests on, and returns its path.
	Save func(name string, c *claim.Certificate) (path string, err error)
	// Asking, if set, is told of each question.
	Asking func(claim.Question)

	known map[string]*fact
}

// Check computes the finding on a statement. It returns an error only if ctx ends first,
// or if Save fails.
func (a *Auditor) Check(ctx context.Context, s Statement) (Finding, error) {
	if ctx.Err() != nil {
		return Finding{}, ctx.Err()
	}
	t := &trial{Auditor: a, ctx: ctx, finding: Finding{Statement: s, Evidence: claim.ByNothing}}
	if a.Timeout > 0 {
		var cancel context.CancelFunc
		t.ctx, cancel = context.WithTimeout(ctx, a.Timeout)
		defer cancel()
	}
	t.finding.Verdict, t.finding.Reason = t.run(s)
	if t.finding.Verdict == Undecided && ctx.Err() != nil {
		return Finding{}, ctx.Err()
	}
	err := t.save(ctx)
	return t.finding, err
}
