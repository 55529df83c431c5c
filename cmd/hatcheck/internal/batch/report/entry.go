package report

import (
	"context"
	"fmt"
	"html/template"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/batch/published"
	"hatcheck/cmd/hatcheck/internal/picture"
	"hatcheck/cmd/hatcheck/internal/question"
	"hatcheck/cmd/hatcheck/internal/quote"
)

// An Entry is a cell of a table, and the statement to which it leads.
type Entry struct {
	// ID counts from 1, in the order of the page.
	ID             int
	File, Question string
	// Verdict is the answer in a few characters. It is Open if it does not settle the question.
	Verdict  string
	Open     bool
	Evidence claim.Evidence
	// Comparison is nil unless published bounds were given for the question.
	Comparison *published.Comparison

	Sentence, Meaning string
	Solution, Details []string
	// Figure is nil if there is nothing to draw, or no room for it.
	Figure *Figure

	// These commands recheck the evidence, search again, and draw what had no room. The last two may be empty.
	Recheck, Find, Draw string

	table question.Place
}

// A Figure is a picture, with the words that explain it.
type Figure struct {
	SVG template.HTML
	Key string
	// LegibleWidth is in pixels. On a narrower screen the picture scrolls.
	LegibleWidth int
}

const (
	// These keep a question that was read from a large file from flooding the page.
	longestQuestion = 80
	longestSentence = 1000
	// mostPictureBytes is some hundreds of pictures. A phone still opens a page of that size.
	mostPictureBytes = 8 << 20
)

func (r *reader) addCertificate(ctx context.Context, name string, c *claim.Certificate, evidence claim.Evidence) error {
	p, err := question.Picture(ctx, c, evidence)
	if err != nil {
		return err
	}
	e := &Entry{
		File:     shown(name),
		Question: picture.Shorten(p.Question, longestQuestion),
		Verdict:  verdict(c),
		Open:     p.Open,
		Evidence: evidence,
		Sentence: picture.Shorten(p.Sentence, longestSentence),
		Meaning:  p.Meaning,
		Solution: p.Solution,
		Details:  p.Details,
		Recheck:  "hatcheck verify " + quote.ShellPath(name),
		Find:     command(c, evidence),
		table:    question.Of(c.Question).Place(),
	}
	if comparison, ok := r.Against.Compare(c); ok {
		e.Comparison = &comparison
	}
	switch {
	case p.Drawn && r.pictureBytes < mostPictureBytes:
		e.Figure = &Figure{
			SVG:          template.HTML(p.Drawing.SVG()), // which escapes its own text
			Key:          p.Key(),
			LegibleWidth: int(p.Drawing.LegibleWidth()),
		}
		r.pictureBytes += len(e.Figure.SVG)
	case p.Drawn:
		e.Draw = "hatcheck show " + quote.ShellPath(name) + " --out picture.svg"
	}
	r.page.Entries = append(r.page.Entries, e)
	return nil
}

// Summary counts a table's cells, for the list of contents.
func (t *Table) Summary() string {
	open := 0
	for _, e := range t.Entries {
		if e.Open {
			open++
		}
	}
	if open == 0 {
		return fmt.Sprintf("%d settled", len(t.Entries))
	}
	return fmt.Sprintf("%d settled, %d open", len(t.Entries)-open, open)
}
