package subcube

import (
	"context"
	"errors"
	"math"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

const (
	// maxTreeWork ends a tree after about a second, and leaves the open nodes as cases of their own. So
	// even one hard case is shared among the cores, and a checkpoint never loses much.
	maxTreeWork = 1 << 31
	// maxSavedEntries is the size of tableau up to which going back to a branch's own basis repays a copy.
	maxSavedEntries = 1 << 17
	// The unit of work is one entry of a pivot. These are the costs, for each cell, of a node
	// and of setting up a case or finding a class.
	nodeWork = 100
	caseWork = 300
)

// maxTreeNumbers ends a tree that grows long in the same way, to bound the memory. Only tests change it.
var maxTreeNumbers = 1 << 18

// A brancher grows the tree of one case after another, on one core. The tree depends on the case alone.
type brancher struct {
	ctx   context.Context
	tower *tower
	// goal is the greatest cost in question.
	goal int64
	// owner is set in a part of a split proof, and projected holds the projections for it.
	owner     *owner
	projected map[*level][]projection

	*level
	statement
	// natural holds the ranges that the case's counts alone give, and rowFor the row behind each
	// side of each form.
	natural []span
	rowFor  [][2]*source

	// The state at the present node, and at the branches above it.
	simplex
	reasons
	// reaches holds the range that the cells' ranges give each form, and widest bounds what one cell adds to that.
	reaches []span
	widest  []int64
	pending []int32 // forms to propagate
	queued  []bool
	saved   []*savedNode

	// The tree so far. Each node is its kind, the length of its numbers, and those.
	nodes  []int64
	cited  []key
	leaves int64
	// yieldAt and giveUpAt are amounts of work. A thorough attempt uses all the symmetries, and never gives up.
	yieldAt, giveUpAt int64
	thorough          bool

	labeller
	scratch
}

// scratch is memory that the nodes of a tree use in turn.
type scratch struct {
	candidates                            []candidate
	onVariables                           []float64
	support                               []multiple
	coefs, onRows, numbers, fixed, coarse []int64
	before                                []span
	packed                                []byte
}

// A savedNode is the state at a branch, kept while its first side is refuted.
type savedNode struct {
	ranges, reaches []span
	why             [][2]event
	tableau
}

// grow reduces a case to the classes of the next level that it holds.
func (b *brancher) grow(l *level, k key) (*tree, error) {
	b.level, b.statement = l, k.statement()
	if !l.admits(b.statement) {
		return nil, errMalformed
	}
	err := b.attempt(false)
	if errors.Is(err, errNotQuick) {
		err = b.attempt(true)
	}
	if err != nil {
		return nil, err
	}
	b.packed = b.trim(b.packed[:0], b.nodes)
	return &tree{packed: slices.Clone(b.packed), cited: b.cited, leaves: b.leaves, work: b.work}, nil
}

func (b *brancher) attempt(thorough bool) error {
	b.nodes, b.cited, b.leaves = b.nodes[:0], nil, 0
	b.work, b.yieldAt = caseWork*int64(len(b.sizes)), 0
	b.thorough, b.giveUpAt = thorough, math.MaxInt64
	if !b.setRanges() {
		return nil
	}
	b.restart(&b.simplex)
	return b.refute(0, stabiliser{})
}

func (b *brancher) add(kind claim.NodeKind, numbers ...int64) {
	b.nodes = append(append(b.nodes, int64(kind), int64(len(numbers))), numbers...)
}

// refute writes the tree for the present ranges, given the symmetries of the branch above.
func (b *brancher) refute(depth int, above stabiliser) error {
	var own stabiliser
	for branches := 0; ; branches++ {
		if err := b.spend(); err != nil {
			return err
		}
		if b.reflect(own.mirrors) || b.propagate() || b.closeByLP() {
			return nil
		}
		chosen, open := b.choose()
		if !open {
			return b.descend()
		}
		if depth+branches > 0 && (b.work > maxTreeWork || len(b.nodes) > maxTreeNumbers) {
			b.postpone()
			return nil
		}
		if depth+branches == 0 {
			above = b.atTop()
		}
		if branches == 0 {
			var err error
			if own, err = b.stabilise(above); err != nil {
				return err
			}
		}
		first, rest := b.split(chosen)
		saved := b.save(depth)
		b.narrow(chosen.cell, first, len(b.nodes))
		if err := b.refute(depth+1, own); err != nil {
			return err
		}
		b.restore(saved)
		b.narrow(chosen.cell, rest, len(b.nodes))
	}
}

// yieldWork is about a tenth of a millisecond.
const yieldWork = 1 << 18

func (b *brancher) spend() error {
	b.work += nodeWork * int64(len(b.sizes))
	if b.work > b.giveUpAt {
		return errNotQuick
	}
	if b.work < b.yieldAt {
		return nil
	}
	b.yieldAt = b.work + yieldWork
	return scheduler.Yield(b.ctx)
}

func (b *brancher) save(depth int) *savedNode {
	if depth == len(b.saved) {
		b.saved = append(b.saved, new(savedNode))
	}
	saved := b.saved[depth]
	saved.ranges = append(saved.ranges[:0], b.ranges...)
	saved.reaches = append(saved.reaches[:0], b.reaches...)
	saved.why = append(saved.why[:0], b.why...)
	if b.savesBasis() {
		saved.copyFrom(&b.tableau)
	}
	return saved
}

func (b *brancher) restore(saved *savedNode) {
	b.ranges, saved.ranges = saved.ranges, b.ranges
	b.reaches, saved.reaches = saved.reaches, b.reaches
	b.why, saved.why = saved.why, b.why
	if b.savesBasis() {
		b.tableau, saved.tableau = saved.tableau, b.tableau
	}
	b.forgetPending()
}

func (b *brancher) savesBasis() bool { return len(b.start.entries) <= maxSavedEntries }

// closeByLP writes a leaf if the linear program has no solution.
func (b *brancher) closeByLP() bool {
	if !slices.ContainsFunc(b.columns, func(cell int32) bool { return b.ranges[cell].width() > 0 }) {
		return false // propagation has checked every row
	}
	for range 2 {
		b.adoptRanges()
		if b.savesBasis() {
			b.shed(b.spentRow, b.spentColumn)
		}
		outcome := b.solve(pivotsPerVariable * len(b.ranges))
		if outcome == feasible {
			return false
		}
		if outcome == infeasible && b.farkas() {
			return true
		}
		b.restart(&b.simplex) // numerical trouble: once more from a clean basis, and then just branch
	}
	return false
}

// pivotsPerVariable ends a simplex that goes round in circles.
const pivotsPerVariable = 5

// spentColumn reports whether a variable will never move again, and needs no multiplier in a leaf.
func (b *brancher) spentColumn(v int32) bool {
	return int(v) < len(b.sizes) && b.ranges[v].width() == 0 && !b.solvedFor[v]
}

// spentRow reports whether a variable is a form that the cells' ranges keep within its own.
func (b *brancher) spentRow(v int32) bool {
	form := int(v) - len(b.sizes)
	if form < 0 || b.forms[form].remainder >= 0 {
		return false
	}
	return b.ranges[v].meet(b.reaches[form]) == b.reaches[form]
}

// descend closes a node whose counts are all fixed, by the class that they are in.
func (b *brancher) descend() error {
	b.needAll()
	counts := b.fixed[:0]
	for _, count := range b.ranges[:b.decided] {
		counts = append(counts, count.least)
	}
	b.fixed = counts
	if b.last {
		x := make(claim.Assignment, len(b.cellOf))
		for v, cell := range b.cellOf {
			x[v] = counts[cell] == 1
		}
		return Solution{x}
	}
	if closed, err := b.citeOwner(counts); closed || err != nil {
		return err
	}
	return b.cite(b.level, counts, nil)
}

// cite writes the leaf for a distribution on some level, to which the word pulls the node back.
func (b *brancher) cite(l *level, counts []int64, first word) error {
	const unknownID = 0
	class, numbers, err := b.canonical(b.ctx, l, counts, append(append(b.numbers[:0], unknownID), first...))
	if err != nil {
		return err
	}
	b.numbers = numbers
	b.work += caseWork * int64(len(l.sizes))
	b.add(claim.NodeSee, numbers...)
	b.cited = append(b.cited, statement{depth: l.depth + 1, counts: class}.key())
	return nil
}

// postpone leaves the present node as a case of its own.
func (b *brancher) postpone() {
	b.needAll()
	rest := statement{depth: b.level.depth, counts: b.statement.counts}
	for cell, left := range b.ranges[:len(b.sizes)] {
		if left != b.natural[cell] {
			rest.limits = append(rest.limits, claim.Limit{Cell: int64(cell), Least: left.least, Most: left.most})
		}
	}
	b.add(claim.NodeSee, 0)
	b.cited = append(b.cited, rest.key())
}
