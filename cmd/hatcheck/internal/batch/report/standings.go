package report

import "hatcheck/cmd/hatcheck/internal/batch/published"

// A Standing holds the entries that stand alike to the published bounds.
type Standing struct {
	Name    published.Standing
	Meaning string
	Entries []*Entry
}

var standingMeanings = map[published.Standing]string{
	published.Contradicts: "The verified bound and the published one cannot both be right.",
	published.Better:      "Tighter than the published bounds on one side at least, and looser on neither.",
	published.Mixed:       "Tighter on one side, and looser on the other.",
	published.Equal:       "The same as the published bounds.",
	published.Behind:      "Looser than the published bounds.",
}

// Standings lists those that some entry has, the most urgent first.
func (p *Page) Standings() (standings []Standing) {
	for _, name := range published.Standings {
		if entries := p.Standing(name); entries != nil {
			standings = append(standings, Standing{name, standingMeanings[name], entries})
		}
	}
	return standings
}

// Standing lists the entries that have it.
func (p *Page) Standing(name published.Standing) (entries []*Entry) {
	for _, e := range p.Entries {
		if e.Comparison != nil && e.Comparison.Standing == name {
			entries = append(entries, e)
		}
	}
	return entries
}

// IsNews reports whether the entries are worth naming one by one. Contradictions are named
// before all else, and so not again.
func (s Standing) IsNews() bool { return s.Name == published.Better || s.Name == published.Mixed }
