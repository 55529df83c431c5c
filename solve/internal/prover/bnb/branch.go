package bnb

import "math"

// history holds pseudo-costs: how far the LP's cost rose, for each unit by which a
// bound pushed a column.
type history struct {
	gains [][2]average
	all   average
	// pushed is the bound whose effect the next LP will show.
	pushed               bound
	distance, costBefore float64
}

type average struct{ sum, count float64 }

func (a *average) add(x float64) { a.sum, a.count = a.sum+x, a.count+1 }

// expect notes a bound that is about to be imposed on the LP's solution.
func (l *level) expect(b bound) {
	l.pushed, l.costBefore = b, l.cost()
	l.distance = float64(b.side.sign()) * (float64(b.value) - l.lp.Value(b.column))
}

// learn takes the cost that followed, which is infinite if the node closed.
func (l *level) learn(cost float64) {
	if l.distance > 1e-3 {
		gain := max(min(cost, float64(l.constraints[l.goal].limit[upper])+0.1)-l.costBefore, 0) / l.distance
		l.gains[l.pushed.column][l.pushed.side].add(gain)
		l.all.add(gain)
	}
	l.distance = 0
}

// narrowest scores a column for the subcube levels, whose links fix the cost. A fractional
// value comes first, and then a short range.
func (l *level) narrowest(column int, fraction float64) float64 {
	score := -float64(l.width(column))
	if min(fraction, 1-fraction) < 1e-6 {
		score -= 1e9
	}
	return score
}

// costliest scores a column by the product of the gains expected on its two sides.
func (l *level) costliest(column int, fraction float64) float64 {
	usual := (l.all.sum + 1) / (l.all.count + 1)
	gain := func(s side) float64 { return (l.gains[column][s].sum + usual) / (l.gains[column][s].count + 1) }
	return (1e-6 + (1-fraction)*gain(lower)) * (1e-6 + fraction*gain(upper))
}

// choose gives the case to refute next: the best open column, rounded up.
func (l *level) choose(score func(l *level, column int, fraction float64) float64) (b bound, open bool) {
	best := 0.0
	for _, column := range l.decided {
		if l.width(column) == 0 {
			continue
		}
		x := l.lp.Value(column)
		if merit := score(l, column, x-math.Floor(x)); merit > best || !open {
			value := min(max(int64(math.Ceil(x-1e-6)), l.value[column][lower]+1), l.value[column][upper])
			best, b, open = merit, bound{column: column, side: lower, value: value}, true
		}
	}
	return b, open
}
