package bnb

import "hatcheck/claim"

// unwritten marks a fact that the proof has not needed yet. No derived fact has this ID.
const unwritten = claim.GoalID

// A bound is one entry of the trail: a limit on one side of a column, and why it holds.
// Most are never used by a leaf, so the proof derives one only when it is.
type bound struct {
	column int
	side   side
	value  int64
	// replaced is the entry that this one tightened, or −1 for the column's natural range.
	replaced int
	fact     claim.ID
	// assumed is set for the case that a branch opened.
	assumed bool
	reason
}

// A reason is what forced a bound: a constraint from one side, unless there is a lemma, or a
// carrier that brought it over from the source, another entry of the trail.
type reason struct {
	constraint int
	from       side

	lemma *lemma

	carrier *carrier
	source  int
}

// domains hold the range of each column at the current node.
type domains struct {
	trail []bound
	// current and value hold the place on the trail, and the value, of each column's bounds.
	current [][2]int
	value   [][2]int64
	pending []int
	queued  []bool
}

// reset goes back to the natural ranges, for a new proof.
func (l *level) reset() {
	l.domains = domains{
		current: make([][2]int, len(l.columns)), value: make([][2]int64, len(l.columns)),
		queued: make([]bool, len(l.constraints)),
	}
	for column := range l.columns {
		l.trail = append(l.trail,
			bound{column: column, side: lower, replaced: -1},
			bound{column: column, side: upper, value: l.size(column), replaced: -1})
		l.adopt(len(l.trail) - 2)
		l.adopt(len(l.trail) - 1)
	}
	for i := range l.constraints {
		l.constraints[i].facts = [2]claim.ID{}
		l.constraints[i].summand().facts = [2]claim.ID{}
	}
}

func (l *level) adopt(place int) {
	b := &l.trail[place]
	l.current[b.column][b.side], l.value[b.column][b.side] = place, b.value
	l.lp.SetBounds(b.column, float64(l.value[b.column][lower]), float64(l.value[b.column][upper]))
}

func (l *level) width(column int) int64 { return l.value[column][upper] - l.value[column][lower] }

func (l *level) tighten(b bound) {
	b.replaced = l.current[b.column][b.side]
	l.trail = append(l.trail, b)
	l.adopt(len(l.trail) - 1)
	for _, i := range l.uses[b.column] {
		l.enqueue(i)
	}
}

func (l *level) enqueue(i int) {
	if !l.queued[i] {
		l.queued[i], l.pending = true, append(l.pending, i)
	}
}

// undo shortens the trail, and lists the facts and symmetries that are no longer needed.
func (l *level) undo(length int) (spent []claim.ID) {
	release := func(fact *claim.ID) {
		if *fact != unwritten {
			spent, *fact = append(spent, *fact), unwritten
		}
	}
	for place := len(l.trail) - 1; place >= length; place-- {
		b := &l.trail[place]
		l.adopt(b.replaced)
		if !b.assumed {
			release(&b.fact)
		}
		// The bounds that share a lemma or a carrier belong to one node, and so go together.
		if b.lemma != nil {
			release(&b.lemma.fact)
		}
		if b.carrier != nil {
			release(&b.carrier.id)
		}
	}
	l.trail = l.trail[:length]
	return spent
}

// before is the entry that bounded a column when the trail had this length.
func (l *level) before(length, column int, s side) int {
	place := l.current[column][s]
	for place >= length {
		place = l.trail[place].replaced
	}
	return place
}

// propagate rounds each constraint's limits onto its columns until nothing changes,
// or a constraint cannot be met on the side returned.
func (l *level) propagate() (conflict reason, found bool) {
	for next := 0; next < len(l.pending); next++ {
		i := l.pending[next]
		l.queued[i] = false
		for s := lower; s <= upper && !found; s++ {
			if l.constraints[i].binds(s) && !l.enforce(i, s) {
				conflict, found = reason{constraint: i, from: s}, true
			}
		}
	}
	l.pending = l.pending[:0]
	return conflict, found
}

// slack is by how much a constraint can exceed its limit on one side, and spread is how far its form can vary.
func (l *level) slack(c *constraint, s side) (slack, spread int64) {
	slack = -s.sign() * c.limit[s]
	for _, e := range c.entries {
		coef, value := s.sign()*e.coef, &l.value[e.column]
		atLower, atUpper := coef*value[lower], coef*value[upper]
		slack += max(atLower, atUpper)
		spread += abs(atUpper - atLower)
	}
	return slack, spread
}

// implied reports whether the columns' bounds leave a row no way to fail. The goal is never implied.
func (l *level) implied(i int) bool {
	c := &l.constraints[i]
	if i >= l.goal || c.binds(upper) {
		return false
	}
	slack, spread := l.slack(c, lower)
	return slack >= spread
}

func (l *level) enforce(i int, s side) (possible bool) {
	c := &l.constraints[i]
	slack, widest := -s.sign()*c.limit[s], int64(0)
	for _, e := range c.entries {
		coef, value := s.sign()*e.coef, &l.value[e.column]
		atLower, atUpper := coef*value[lower], coef*value[upper]
		slack += max(atLower, atUpper)
		widest = max(widest, atLower-atUpper, atUpper-atLower)
	}
	if slack < 0 || slack >= widest {
		return slack >= 0
	}
	for _, e := range c.entries {
		size, pushed := abs(e.coef), sideOf(s.sign()*e.coef)
		if size*l.width(e.column) > slack {
			value := l.value[e.column][pushed.other()] - pushed.sign()*(slack/size)
			l.tighten(bound{column: e.column, side: pushed, value: value, reason: reason{constraint: i, from: s}})
		}
	}
	return true
}
