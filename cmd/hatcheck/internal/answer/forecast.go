package answer

import (
	"fmt"
	"math"
	"time"

	"hatcheck/claim"
	"hatcheck/solve"
)

// Outlook words a forecast for the progress line.
func Outlook(f *solve.Forecast) string {
	proof := "proof"
	if f.Bound != nil {
		proof = fmt.Sprintf("proof of %d", f.Bound)
	}
	return fmt.Sprintf("%s: %d%%, %s left", proof, percent(f.Done), About(f.Left))
}

// forecastSentence says how long the proof would take that a search has left unfinished.
func forecastSentence(q claim.Question, f *solve.Forecast) string {
	proof := "The proof that there is none"
	if f.Bound != nil {
		proof = "The proof of " + boundName(q, f.Bound)
	}
	if percent(f.Done) == 0 {
		return fmt.Sprintf("%s would take %s, as a rough estimate.", proof, About(f.Left))
	}
	whole := time.Duration(min(float64(f.Left)/(1-f.Done), math.MaxInt64/2))
	return fmt.Sprintf("%s was %d%% done. It would take %s in all, as a rough estimate.", proof, percent(f.Done), About(whole))
}

func percent(share float64) int { return int(100 * share) }

// About words a time in its own unit, and to no more than two figures.
func About(d time.Duration) string {
	const day = 24 * time.Hour
	const year = 365 * day
	if d > 100*year {
		return "over a century"
	}
	units := []struct {
		length time.Duration
		name   string
	}{{year, "year"}, {day, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}}
	for _, unit := range units {
		if d < 2*unit.length {
			continue
		}
		count := int(d.Round(unit.length) / unit.length)
		if count > 20 {
			count = (count + 5) / 10 * 10
		}
		return "about " + Counted(count, unit.name)
	}
	return "about a second"
}
