package subcube

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"hatcheck/claim"
	"hatcheck/internal/group"
)

// A level counts the ones in each subcube that fixes the first digits. Its cells are those
// subcubes, parted further where the model tells their variables apart.
type level struct {
	// depth is the number of digits that it fixes. The last level's cells are the variables.
	depth  int
	last   bool
	parent *level

	cellOf []int32 // of variable v, at index v−1
	sizes  []int64
	// members holds the index of one variable in each cell.
	members []int
	// The first decided cells get an exact count before the next level begins. The others have
	// no cost, and stay fractional.
	decided int
	// up holds the parent's cell around each cell. A family is the cells inside one that is decided.
	up       []int32
	families [][]int32

	// The first modelRows rows are sums of the model's own, and the others of cuts.
	rows      []row
	modelRows int
	// fingerprint tells this level from any on which a tree would mean something else.
	fingerprint uint64
	*program
	symmetries
}

// A row is a sum of the problem's rows that has one coefficient on each cell.
type row struct {
	entries []entry
	bound   int64
	equal   bool
	// members are the problem's rows that add up to it. The goal has none.
	members []int
	// weight bounds what a unit multiple adds to the weight of a sum in the proof.
	weight float64
}

// A tower holds the levels of one problem, each built when it is first needed. It is safe
// for concurrent use.
type tower struct {
	Problem
	chain []group.Layer

	mu     sync.Mutex
	levels []*level
}

func (t *tower) level(ctx context.Context, depth int) (*level, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for len(t.levels) <= depth {
		l, err := t.build(ctx, len(t.levels))
		if err != nil {
			return nil, err
		}
		t.levels = append(t.levels, l)
	}
	return t.levels[depth], nil
}

func (t *tower) build(ctx context.Context, depth int) (*level, error) {
	cellOf, sums, err := t.Refine(ctx, func(variable int) uint64 { return t.Digits.Subcube(variable, depth) })
	if err != nil {
		return nil, err
	}
	l := &level{depth: depth, last: depth == t.Digits.Count}
	l.setCells(cellOf, t.Model.Cost, t.Digits)
	if depth > 0 {
		l.setParent(t.levels[depth-1])
	}
	for _, members := range sums {
		rows := make([]claim.Row, len(members))
		for i, member := range members {
			rows[i] = t.Rows[member]
		}
		sum := l.project(rows...)
		sum.members = members
		l.rows = append(l.rows, sum)
		if members[0] < len(t.Model.Rows) {
			l.modelRows = len(l.rows)
		}
	}
	if depth == 0 { // below it the counts fix the cost
		l.rows = append(l.rows, l.project(claim.AtMost(t.Model.Cost, 0)))
	}
	if l.program, err = newProgram(ctx, l); err != nil {
		return nil, err
	}
	if err := t.setSymmetries(ctx, l); err != nil {
		return nil, err
	}
	l.setFingerprint()
	return l, nil
}

func (l *level) setFingerprint() {
	add := func(n int64) { l.fingerprint = mix(l.fingerprint + uint64(n)) }
	if l.parent != nil {
		l.fingerprint = l.parent.fingerprint
	}
	for _, cells := range slices.Concat(l.onCells, []group.Permutation{l.cellOf}) {
		for _, cell := range cells {
			add(int64(cell))
		}
	}
	for _, r := range l.rows {
		add(r.bound)
		if r.equal {
			add(-1)
		}
		for _, e := range r.entries {
			add(int64(e.cell))
			add(e.coef)
		}
	}
}

// setCells numbers the cells: the decided ones first, and in the order of their words with the newest
// digit foremost. Ties in branching go by this order, so it keeps the search among neighbouring
// cells however the model numbers its variables.
func (l *level) setCells(classOf []int32, cost []claim.Term, digits *Digits) {
	type class struct {
		member int
		// later is 1 for a class that is not decided, and otherwise 0.
		later int
		word  []int32
	}
	classes := make([]class, slices.Max(classOf)+1)
	for v, c := range slices.Backward(classOf) {
		classes[c].member = v
		if len(cost) > 0 && !l.last {
			classes[c].later = 1
		}
	}
	for _, t := range cost {
		classes[classOf[t.Var-1]].later = 0
	}
	for c := range classes {
		classes[c].word = digits.prefix(classes[c].member, l.depth)
	}
	slices.SortStableFunc(classes, func(a, b class) int { return cmp.Or(a.later-b.later, slices.Compare(a.word, b.word)) })
	numbers := make([]int32, len(classes))
	for cell, c := range classes {
		numbers[classOf[c.member]] = int32(cell)
		l.members = append(l.members, c.member)
		l.decided += 1 - c.later
	}
	l.sizes = make([]int64, len(classes))
	for _, c := range classOf {
		l.cellOf = append(l.cellOf, numbers[c])
		l.sizes[numbers[c]]++
	}
}

func (l *level) setParent(parent *level) {
	l.parent, l.families = parent, make([][]int32, parent.decided)
	for cell, v := range l.members {
		around := parent.cellOf[v]
		l.up = append(l.up, around)
		if int(around) < parent.decided {
			l.families[around] = append(l.families[around], int32(cell))
		}
	}
}

// family is nil for a cell whose parent is not decided.
func (l *level) family(cell int32) []int32 {
	if l.parent == nil || int(l.up[cell]) >= len(l.families) {
		return nil
	}
	return l.families[l.up[cell]]
}

// substituted reports whether a cell is the last of its family.
func (l *level) substituted(cell int32) bool {
	family := l.family(cell)
	return family != nil && cell == family[len(family)-1]
}

// project adds up rows whose sum has one coefficient on each cell. It reads that off the cell's member.
func (l *level) project(rows ...claim.Row) (sum row) {
	var onCells []claim.Term
	for _, r := range rows {
		sum.bound, sum.equal = sum.bound+r.Bound, r.Equal
		sum.weight += float64(r.Weight())
		for _, t := range r.Terms {
			if cell := l.cellOf[t.Var-1]; l.members[cell] == int(t.Var)-1 {
				onCells = append(onCells, claim.Term{Coef: t.Coef, Var: claim.Var(cell)})
			}
		}
	}
	for _, t := range claim.Collect(onCells) {
		sum.entries = append(sum.entries, entry{int32(t.Var), t.Coef})
	}
	return sum
}

// built is a level that exists already.
func (t *tower) built(depth int) *level {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.levels[depth]
}
