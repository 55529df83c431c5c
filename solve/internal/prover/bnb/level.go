package bnb

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"hatcheck/claim"
	"hatcheck/solve/internal/prover/simplex"
)

// A side tells a lower bound from an upper one.
type side int

const (
	lower side = iota
	upper
)

func (s side) other() side { return 1 - s }

// sign writes a bound on either side as sign·form ≥ sign·value.
func (s side) sign() int64 { return 1 - 2*int64(s) }

// sideOf is the side of a form's bound that a multiplier of this sign uses.
func sideOf(times int64) side {
	if times < 0 {
		return upper
	}
	return lower
}

type entry struct {
	column int
	coef   int64
}

// A constraint keeps a form in the columns between two limits.
type constraint struct {
	entries []entry
	// members are the system's rows that add up to it. The goal and the links have none.
	members []int
	// extreme holds the least and the greatest value that 0/1 variables allow.
	extreme [2]int64
	// limit equals extreme on a side where the constraint says nothing.
	limit [2]int64
	// facts state the limits of the goal and the links; both hold the sum of the members.
	facts [2]claim.ID
	// weight bounds what a unit multiple adds to the weight of a sum in the proof.
	weight float64
}

func (c *constraint) binds(s side) bool { return c.limit[s] != c.extreme[s] }

// A level is the integer program over one quotient, in the state of one node of the
// search. Its constraints are the sums of rows, the goal, and a link for each decided
// column of the level above, which the columns inside it must add up to.
type level struct {
	*quotient
	constraints []constraint
	goal        int
	// links[i] is the column above that constraint goal+1+i refines.
	links []int
	// uses lists the constraints on each column.
	uses [][]int
	// decided lists the columns to branch on. All are fixed before the next level begins.
	decided []int
	lp      *simplex.LP

	domains
	history
}

// newLevel sets up the program. With costlyOnly, columns without a cost are left fractional.
func newLevel(ctx context.Context, s *system, q *quotient, above *level, costlyOnly bool) (*level, error) {
	l := &level{quotient: q, uses: make([][]int, len(q.columns)), history: history{gains: make([][2]average, len(q.columns))}}
	for _, members := range q.sums {
		terms, bound := make([][]claim.Term, len(members)), int64(0)
		for i, row := range members {
			terms[i], bound = s.rows[row].Terms, bound+s.rows[row].Bound
		}
		c := l.add(q.project(terms...))
		c.weight += math.Abs(float64(bound))
		c.members, c.limit[lower] = members, bound
		if s.rows[members[0]].Equal {
			c.limit[upper] = bound
		}
	}
	l.goal = len(l.constraints)
	cost := l.add(q.project(s.model.Cost)).entries
	if above != nil {
		l.linkTo(above)
	}
	for column := range q.columns {
		l.decided = append(l.decided, column)
	}
	if costlyOnly && len(cost) > 0 {
		l.decided = l.decided[:0]
		for _, e := range cost {
			l.decided = append(l.decided, e.column)
		}
	}
	if err := l.buildLP(ctx, s, cost); err != nil {
		return nil, err
	}
	l.reset()
	return l, nil
}

func (l *level) add(entries []entry) *constraint {
	c := constraint{entries: entries}
	for _, e := range entries {
		c.extreme[sideOf(e.coef).other()] += e.coef * l.size(e.column)
		l.uses[e.column] = append(l.uses[e.column], len(l.constraints))
	}
	c.limit, c.weight = c.extreme, 2*float64(c.extreme[upper]-c.extreme[lower]+1)
	l.constraints = append(l.constraints, c)
	return &l.constraints[len(l.constraints)-1]
}

func (l *level) linkTo(above *level) {
	l.links = above.decided
	for _, column := range l.links {
		l.add(l.project(above.count(column, 1)))
	}
}

func (l *level) size(column int) int64 { return int64(len(l.columns[column])) }

func (l *level) buildLP(ctx context.Context, s *system, cost []entry) (err error) {
	// Equal costs make every pivot a tie, and the links often make the cost constant.
	// A slight, fixed disturbance prevents stalling; the goal keeps the true cost.
	disturbed, random, largest := make([]float64, len(l.columns)), rand.New(rand.NewPCG(1, 1)), int64(1)
	for _, e := range cost {
		largest = max(largest, e.coef, -e.coef)
	}
	for column := range disturbed {
		disturbed[column] = 1e-6 * (1 + random.Float64())
	}
	for _, e := range cost {
		disturbed[e.column] += float64(e.coef) / float64(largest)
	}
	rows := make([][]simplex.Entry, len(l.constraints))
	for i, c := range l.constraints {
		for _, e := range c.entries {
			rows[i] = append(rows[i], simplex.Entry{Column: e.column, Value: float64(e.coef)})
		}
	}
	var equations []int // the links first, since solving for them fills in least
	for i, c := range slices.Backward(l.constraints) {
		if i > l.goal || c.members != nil && s.rows[c.members[0]].Equal {
			equations = append(equations, i)
		}
	}
	if l.lp, err = simplex.New(ctx, disturbed, rows, equations); err != nil {
		return err
	}
	for i, c := range l.constraints {
		l.setLimits(i, c.limit)
	}
	return nil
}

func (l *level) setLimits(i int, limit [2]int64) {
	l.constraints[i].limit = limit
	// Limits that cross are a conflict, which propagation reports before any LP.
	l.lp.SetBounds(len(l.columns)+i, float64(min(limit[lower], limit[upper])), float64(limit[upper]))
}

// aimAt makes the goal "the cost is at most this".
func (l *level) aimAt(limit int64) {
	goal := &l.constraints[l.goal]
	goal.facts[upper] = claim.GoalID
	l.setLimits(l.goal, [2]int64{goal.extreme[lower], min(limit, goal.extreme[upper])})
}

// cost is the true cost at the LP's current solution.
func (l *level) cost() float64 { return l.lp.Value(len(l.columns) + l.goal) }

// point spreads each column's value evenly over its variables.
func (l *level) point() point {
	p := make(point, len(l.columnOf))
	for v, column := range l.columnOf {
		p[v] = min(max(l.lp.Value(int(column))/float64(l.size(int(column))), 0), 1)
	}
	return p
}
