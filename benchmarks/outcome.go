package benchmarks

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"hatcheck/claim"
)

// A Verdict is what a program said about a question.
type Verdict struct {
	Answer claim.Answer `json:"answer,omitempty"`
	Lower  *big.Int     `json:"lower,omitempty"`
	Upper  *big.Int     `json:"upper,omitempty"`
}

func (v Verdict) answered() bool { return v.Answer != "" && v.Answer != claim.Unknown }

// contradict reports whether the verdicts cannot all be right.
func contradict(verdicts []Verdict) bool {
	for _, a := range verdicts {
		for _, b := range verdicts {
			answersDiffer := a.Answer == claim.No && b.answered() && b.Answer != claim.No
			boundsCross := a.Lower != nil && b.Upper != nil && a.Lower.Cmp(b.Upper) > 0
			if answersDiffer || boundsCross {
				return true
			}
		}
	}
	return false
}

func (v Verdict) String() string {
	switch {
	case v.Answer == claim.Optimal:
		return v.Upper.String()
	case v.answered() || v.Lower == nil && v.Upper == nil:
		return string(v.Answer)
	case v.Lower == nil:
		return fmt.Sprintf("≤ %d", v.Upper)
	case v.Upper == nil:
		return fmt.Sprintf("≥ %d", v.Lower)
	}
	return fmt.Sprintf("%d–%d", v.Lower, v.Upper)
}

// middle is the median by some measure; of two in the middle, the greater.
func middle[T any](items []T, measure func(T) float64) T {
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return cmp.Compare(measure(a), measure(b)) })[len(items)/2]
}
