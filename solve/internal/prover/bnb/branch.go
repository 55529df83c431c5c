package bnb

import (
	"cmp"
	"math"
	"slices"

	"hatcheck/claim"
	"hatcheck/solve/internal/prover/simplex"
)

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

// leastPush is the distance below which a push teaches nothing.
const leastPush = 1e-3

// expect notes a bound that is about to be imposed on the LP's solution.
func (l *level) expect(b bound) {
	l.pushed, l.costBefore = b, l.cost()
	l.distance = float64(b.side.sign()) * (float64(b.value) - l.lp.Value(b.column))
}

// learn takes the cost that followed, which is infinite if the node closed, and returns the gain.
func (l *level) learn(cost float64) (gain float64) {
	const pastGoal = 0.1 // by how much a closed node is taken to have missed it
	gain = max(min(cost, float64(l.constraints[l.goal].limit[upper])+pastGoal)-l.costBefore, 0)
	if l.distance > leastPush {
		l.gains[l.pushed.column][l.pushed.side].add(gain / l.distance)
		l.all.add(gain / l.distance)
	}
	l.distance = 0
	return gain
}

// rarerSide is the one on which a case says more: that a variable is 1, unless most are.
// Without a cost the LP's point means little, and the short rows decide.
func rarerSide(model *claim.Model, at point) side {
	var ones, zeros float64
	for _, t := range model.Cost {
		ones += at.value(t.Var)
		zeros += 1 - at.value(t.Var)
	}
	for i := 0; i < len(model.Rows) && len(model.Cost) == 0; i++ {
		row := model.Rows[i]
		_, most := claim.Range(row.Terms)
		for _, t := range row.Terms {
			if t.Coef > 0 && !row.Equal {
				ones += urgency(most-row.Bound, t.Coef)
			} else {
				zeros += urgency(most-row.Bound, t.Coef)
			}
		}
	}
	if ones > zeros+violation {
		return upper
	}
	return lower
}

// reviseSide goes by the best solution, once there is one. On a symmetric model the LP's point
// can be far from it: a third of the points meet each line of an affine space in the LP, but
// in truth it takes most of them.
func (s *search) reviseSide() {
	least, most := claim.Range(s.system.model.Cost)
	ceiling := s.lowestCeiling()
	if ceiling >= most || least < 0 && most > 0 {
		return
	}
	s.side = lower
	if abs(ceiling) > (most-least)/2 {
		s.side = upper
	}
}

// urgency is Jeroslow and Wang's weight of a term in a row with this slack: it halves with
// each further literal that could fail.
func urgency(slack, coef int64) float64 {
	const negligible = 60
	steps := max(slack, 0)
	if abs(coef) > 1 { // a division is slow, and most terms need none
		steps /= abs(coef)
	}
	return 1 / float64(uint64(1)<<min(steps, negligible))
}

// largeOrbit is the mean size of orbits at the root from which they guide the branching.
const largeOrbit = 4

// choose gives the case to refute next. Some decided column must be open. The stabiliser may be nil.
func (s *search) choose(t *stage, g *stabiliser) (bound, error) {
	switch {
	case s.digits != nil:
		return t.narrowest(), nil
	case len(s.system.model.Cost) == 0:
		return t.caseOf(t.mostUrgent(g), s.side), nil
	case g != nil && s.fewOrbits:
		return t.caseOf(t.heaviestOrbit(g, s.side), s.side), nil
	}
	return s.costliest(t.level, g)
}

// heaviestOrbit gives a column of the orbit on which the LP's solution has the most weight,
// since the second case takes all of that away.
func (l *level) heaviestOrbit(g *stabiliser, s side) int {
	return l.best(func(column int) float64 {
		weight := math.Abs(l.lp.Value(column) - float64(l.value[column][s]))
		if _, fractional := l.fraction(column); !fractional {
			weight *= leastPush // its first case would not move the LP
		}
		return weight * float64(g.orbitSize(column))
	})
}

// caseOf puts an open column of one variable at its other bound than that on this side.
func (l *level) caseOf(column int, s side) bound {
	return bound{column: column, side: s, value: l.value[column][s.other()]}
}

// best is the first open column of the highest score.
func (l *level) best(score func(column int) float64) int {
	best, highest := -1, 0.0
	for _, column := range l.decided {
		if l.width(column) == 0 {
			continue
		}
		if merit := score(column); merit > highest || best < 0 {
			best, highest = column, merit
		}
	}
	return best
}

// fraction is by how much a column's value in the LP exceeds a whole number, and whether that is more than noise.
func (l *level) fraction(column int) (over float64, fractional bool) {
	x := l.lp.Value(column)
	over = x - math.Floor(x)
	return over, min(over, 1-over) >= integrality
}

// narrowest serves the subcube levels, whose links fix the cost. It rounds up the fractional
// column with the shortest range.
func (l *level) narrowest() bound {
	column := l.best(func(column int) float64 {
		if _, fractional := l.fraction(column); fractional {
			return 1 / float64(l.width(column))
		}
		return -float64(l.width(column))
	})
	value := int64(math.Ceil(l.lp.Value(column) - integrality))
	return bound{column: column, side: lower, value: min(max(value, l.value[column][lower]+1), l.value[column][upper])}
}

// mostUrgent serves a model without a cost. It takes the column that is most urgent on both
// sides, among those of the smallest orbit. Those leave the most symmetry for the cases below,
// and so the search of a graph's edges, say, completes one vertex after another.
func (l *level) mostUrgent(g *stabiliser) int {
	urgencies := make([][2]float64, len(l.columns))
	for i := range l.constraints {
		c := &l.constraints[i]
		for s := lower; s <= upper; s++ {
			if !c.binds(s) {
				continue
			}
			slack, spread := l.slack(c, s)
			if slack >= spread {
				continue
			}
			for _, e := range c.entries {
				urgencies[e.column][sideOf(s.sign()*e.coef)] += urgency(slack, e.coef)
			}
		}
	}
	return l.best(func(column int) float64 {
		merit := product(urgencies[column][lower], urgencies[column][upper])
		if merit == product(0, 0) {
			return math.Inf(-1) // it is in no row that could fail
		}
		return merit/(1+merit) - float64(g.orbitSize(column))
	})
}

const (
	// A column is probed until its pseudo-costs rest on so many pushes each way.
	reliable = 4
	// maxProbed bounds the columns that are probed at a node, and probePivots the pivots of each probe.
	maxProbed, probePivots = 8, 20
	// The first probes may have tableaus of firstProbeCells in all, and each node's LP earns
	// probesPerLP more. A large LP would otherwise never get past its first nodes.
	firstProbeCells, probesPerLP = 1 << 25, 2
)

// costliest chooses the column with the greatest product of the gains on its two sides. It
// expects those from the pseudo-costs, and measures them by strong branching while these are
// not yet reliable.
func (s *search) costliest(l *level, g *stabiliser) (bound, error) {
	type candidate struct {
		column int
		merit  float64
	}
	var candidates []candidate
	usual, offered := (l.all.sum+1)/(l.all.count+1), map[int32]bool{}
	for _, column := range l.decided {
		over, fractional := l.fraction(column)
		if !fractional || l.width(column) == 0 || g != nil && offered[g.orbits.Least(int32(column))] {
			continue
		}
		if g != nil {
			offered[g.orbits.Least(int32(column))] = true
		}
		gain := func(s side) float64 { return (l.gains[column][s].sum + usual) / (l.gains[column][s].count + 1) }
		candidates = append(candidates, candidate{column, product((1-over)*gain(lower), over*gain(upper))})
	}
	if candidates == nil {
		return l.caseOf(l.best(func(int) float64 { return 0 }), s.side), nil
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.merit, a.merit) })
	best, saved := candidate{merit: -1}, false
	for _, c := range candidates[:min(len(candidates), maxProbed)] {
		known := min(l.gains[c.column][lower].count, l.gains[c.column][upper].count) >= reliable
		if !known && s.probes < firstProbeCells/(1+l.lp.Cells())+probesPerLP*s.lpRuns {
			if !saved {
				l.lp.Save(&s.probed)
				saved = true
			}
			var gains [2]float64
			for side := lower; side <= upper; side++ {
				gain, closes, err := s.probe(l, l.caseOf(c.column, side))
				if closes || err != nil {
					return l.caseOf(c.column, side), err
				}
				gains[side] = gain
			}
			c.merit = product(gains[lower], gains[upper])
		}
		if c.merit > best.merit {
			best = c
		}
	}
	return l.caseOf(best.column, s.side), nil
}

// product scores two gains. One of zero does not hide the other.
func product(a, b float64) float64 { return (a + integrality) * (b + integrality) }

// probe makes a few pivots under a case, and goes back to the saved basis.
func (s *search) probe(l *level, b bound) (gain float64, closes bool, err error) {
	s.probes++
	l.expect(b)
	l.lp.SetBounds(b.column, float64(b.value), float64(b.value))
	status, err := l.lp.SolveWithin(s.ctx, probePivots)
	cost := l.cost()
	if status == simplex.Infeasible {
		cost = math.Inf(1)
	}
	l.lp.SetBounds(b.column, 0, 1)
	l.lp.Restore(&s.probed)
	return l.learn(cost), status == simplex.Infeasible, err
}
