package subcube

import (
	"math"

	"hatcheck/claim"
)

// A candidate is an open cell, with its value in the linear program.
type candidate struct {
	cell  int32
	value float64
}

// choose picks the cell to branch on. A fractional value comes first, then a short range, and then
// the cell whose rows have the least room, since propagation will soon show what follows from it.
func (b *brancher) choose() (best candidate, open bool) {
	tied := b.narrowest()
	if len(tied) == 0 {
		return best, false
	}
	most := -1.0
	for _, c := range tied {
		var pressure float64
		for _, u := range b.uses[c.cell] {
			room := b.reaches[u.form].meet(*b.formRange(int(u.form))).width()
			pressure += float64(max(u.coef, -u.coef)) / float64(1+room)
		}
		if pressure > most || pressure == most && c.cell < best.cell {
			best, most = c, pressure
		}
	}
	return best, true
}

// narrowest lists the open cells with the shortest range, among the fractional ones if there are any.
func (b *brancher) narrowest() []candidate {
	b.candidates = b.candidates[:0]
	least := int64(math.MaxInt64)
	consider := func(v int32, value float64) {
		if int(v) >= b.decided || b.ranges[v].width() <= 0 {
			return
		}
		score := b.ranges[v].width()
		if math.Abs(value-math.RoundToEven(value)) < feasibilityTolerance {
			score += claim.MaxVars
		}
		if score < least {
			least, b.candidates = score, b.candidates[:0]
		}
		if score == least {
			b.candidates = append(b.candidates, candidate{v, value})
		}
	}
	for i, v := range b.basic {
		consider(v, b.value[i])
	}
	for j, v := range b.nonbasic {
		consider(v, b.at[j])
	}
	return b.candidates
}

// split writes a branch at the candidate's value.
func (b *brancher) split(c candidate) (first, rest span) {
	whole := b.ranges[c.cell]
	count := min(max(int64(math.Ceil(c.value-feasibilityTolerance)), whole.least+1), whole.most)
	b.add(claim.NodeAtLeast, int64(c.cell), count)
	return span{count, whole.most}, span{whole.least, count - 1}
}
