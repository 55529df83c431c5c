package kernel

import (
	"math/bits"
	"slices"

	"hatcheck/claim"
)

// A tree is the proof of one case. It needs nothing of the checker, and so can be
// checked on another core.
type tree struct {
	*region
	nodes   []claim.Node
	numbers []int64   // the memory behind the nodes
	cited   []*region // by the leaves "see", in order
	// step and id say where the case stands in the proof.
	step int
	id   claim.ID
}

// size counts the words of memory that a tree holds. Its regions may have been deleted since.
func (t *tree) size() int {
	size := t.region.size() + 4*len(t.nodes) + len(t.numbers)
	for _, cited := range t.cited {
		size += cited.size()
	}
	return size
}

// A walk checks one tree after another, and keeps its memory between them.
type walk struct {
	meter
	tree
	coefs   []int64 // for each cell; all zero between leaves
	touched []int32
	// image holds the image of each cell under the latest product of symmetries.
	image  []int32
	totals box
	boxes  []box // two for each open branch
}

// maxOpenSpans bounds the memory of a walk: the cells of a level, times the depth of a tree.
const maxOpenSpans = 1 << 22

func (w *walk) check(t *tree) error {
	w.tree = *t
	w.coefs = append(w.coefs[:0], make([]int64, len(t.level.sizes))...)
	w.open(0)
	w.boxes[0] = w.start(w.boxes[0][:0])
	if err := w.refute(0); err != nil {
		return err
	}
	if len(w.nodes) > 0 {
		return reject("nodes are left over after its tree")
	}
	return nil
}

func (w *walk) open(depth int) {
	if len(w.boxes) == 2*depth {
		w.boxes = append(w.boxes, nil, nil)
	}
}

// refute reads one tree, which must show that no solution lies in the entry box of this
// depth. As it goes, every solution in the entry box lies in the narrower box b.
func (w *walk) refute(depth int) error {
	entry := w.boxes[2*depth]
	b := append(w.boxes[2*depth+1][:0], entry...)
	w.boxes[2*depth+1] = b
	// A branch leaves something on both sides, so only the start and a mirror can empty a box.
	empty := depth == 0 && b.empty()
	for len(w.nodes) > 0 {
		node := w.nodes[0]
		w.nodes = w.nodes[1:]
		err := w.spend(len(b))
		switch {
		case err != nil:
		case empty && (node.Kind != claim.NodeSum || len(node.Numbers) > 0):
			return reject("an empty box must be closed by the empty sum")
		case empty:
			return nil
		case node.Kind == claim.NodeSum:
			return w.sum(b, node.Numbers)
		case node.Kind == claim.NodeSee:
			return w.see(b, node.Numbers[1:])
		case node.Kind == claim.NodeMirror:
			err = w.mirror(entry, b, node.Numbers)
			empty = b.empty()
		default:
			err = w.branch(depth, b, node)
		}
		if err != nil {
			return err
		}
	}
	return reject("its tree ends with a branch still open")
}

// branch refutes one side of a split, and leaves the other in b.
func (w *walk) branch(depth int, b box, node claim.Node) error {
	if node.Kind > claim.NodeAtMost || len(node.Numbers) != 2 || node.Numbers[0] < 0 || node.Numbers[0] >= int64(len(b)) {
		return reject("a branch takes a cell of the level and a count")
	}
	cell, count := int32(node.Numbers[0]), node.Numbers[1]
	whole := b[cell]
	first, rest := span{int32(count), whole.most}, span{whole.least, int32(count) - 1}
	if node.Kind == claim.NodeAtMost {
		first, rest = span{whole.least, int32(count)}, span{int32(count) + 1, whole.most}
	}
	if count < 0 || count > claim.MaxVars || first.empty() || rest.empty() {
		return reject("a branch at %d does not split the range %d to %d of cell %d", count, whole.least, whole.most, cell)
	}
	if (depth+1)*(8+len(b)) > maxOpenSpans {
		return claim.Limitf("a tree's depth times its level's cells is past the limit of %d", maxOpenSpans)
	}
	w.open(depth + 1)
	below := append(w.boxes[2*depth+2][:0], b...)
	w.boxes[2*depth+2] = below
	w.narrow(below, cell, first)
	w.narrow(b, cell, rest)
	return w.refute(depth + 1)
}

// sum adds up multiples of the level's rows, and checks that nothing in the box meets the result.
func (w *walk) sum(b box, numbers []int64) error {
	if len(numbers)%2 != 0 {
		return reject("a sum takes pairs of a gap and a multiplier")
	}
	var bound int64
	var weight uint64
	w.touched = w.touched[:0]
	for rows := w.level.rows; len(numbers) > 0; numbers = numbers[2:] {
		gap, times := numbers[0], numbers[1]
		if gap < 0 || gap >= int64(len(rows)) {
			return reject("a sum goes past the level's last row")
		}
		row := &rows[gap]
		rows = rows[gap+1:]
		if times < 0 && !row.equal {
			return reject("only an equality may have a negative multiplier")
		}
		// Bounding the weight first keeps all that follows free of overflow.
		high, low := bits.Mul64(uint64(max(times, -times)), row.weight)
		if high != 0 || low > claim.MaxWeight-weight {
			return errOverflow
		}
		weight += low
		bound += times * row.bound
		for i, cell := range row.cells {
			w.coefs[cell] += times * row.coefs[i]
		}
		w.touched = append(w.touched, row.cells...)
	}
	if most := w.most(b); most >= bound {
		return reject("a leaf's sum can reach %d, which meets its bound %d", most, bound)
	}
	return w.spend(len(w.touched))
}

// most is the greatest value of the sum in a box that is not empty. It sets the coefficients back to zero.
func (w *walk) most(b box) (most int64) {
	for _, cell := range w.touched {
		coef := w.coefs[cell]
		if coef == 0 {
			continue
		}
		if parent, counted := w.family(cell); counted {
			most += w.mostInFamily(b, parent)
		} else {
			most += max(coef*int64(b[cell].least), coef*int64(b[cell].most))
			w.coefs[cell] = 0
		}
	}
	return most
}

// mostInFamily gives each cell its least count. The ones that are left go to the cells with the
// greatest coefficients first.
func (w *walk) mostInFamily(b box, parent int32) (most int64) {
	family, left := w.level.inside[parent], w.counts[parent]
	if len(family) == 2 { // the same in short, for the halves of a binary subcube
		first, second := family[0], family[1]
		if w.coefs[first] < w.coefs[second] {
			first, second = second, first
		}
		ones := min(b[first].most, left-b[second].least)
		most = w.coefs[first]*int64(ones) + w.coefs[second]*int64(left-ones)
		w.coefs[first], w.coefs[second] = 0, 0
		return most
	}
	for _, cell := range family {
		left -= b[cell].least
	}
	for _, cell := range family {
		coef, mine := w.coefs[cell], left
		for _, other := range family {
			if w.coefs[other] > coef || w.coefs[other] == coef && other < cell {
				mine -= b[other].most - b[other].least
			}
		}
		most += coef * int64(min(b[cell].least+max(mine, 0), b[cell].most))
	}
	for _, cell := range family {
		w.coefs[cell] = 0
	}
	return most
}

// see closes a box by an earlier case.
func (w *walk) see(b box, symmetries []int64) error {
	cited := w.cited[0]
	w.cited = w.cited[1:]
	if err := w.pullBack(b, symmetries, cited); err != nil {
		return err
	}
	if len(cited.limits) > 0 && cited.level != w.level {
		return reject("a leaf cites a case with limits on another level")
	}
	for _, limit := range cited.limits {
		if !(span{int32(limit.Least), int32(limit.Most)}).holds(b[w.image[limit.Cell]]) {
			return reject("a leaf is not within the cited case's limits on cell %d", limit.Cell)
		}
	}
	return w.spend(len(cited.limits))
}

// mirror narrows b by its own image. If the pull-back of a solution in b lies in the entry
// box, then it lies in b too, as every solution there does.
func (w *walk) mirror(entry, b box, symmetries []int64) error {
	if err := w.pullBack(b, symmetries, w.region); err != nil {
		return err
	}
	for cell, image := range w.image {
		if !entry[cell].holds(b[image]) {
			return reject("a mirror takes the box out of its branch, at cell %d", cell)
		}
	}
	for cell, before := range slices.Clone(b) {
		b[w.image[cell]] = b[w.image[cell]].meet(before)
	}
	w.settleAll(b)
	return nil
}

// pullBack multiplies the symmetries into w.image. The pull-back of a solution is the
// solution whose count in each cell is the first one's count in that cell's image. For
// all in the box b, it must have the target's counts.
func (w *walk) pullBack(b box, symmetries []int64, target *region) error {
	w.image = w.image[:0]
	for cell := range b {
		w.image = append(w.image, int32(cell))
	}
	for _, index := range slices.Backward(symmetries) {
		if index < 0 || index >= int64(len(w.level.symmetries)) {
			return reject("the level has no symmetry %d", index)
		}
		symmetry := w.level.symmetries[index]
		for cell, image := range w.image {
			w.image[cell] = symmetry[image]
		}
		if err := w.spend(len(b)); err != nil {
			return err
		}
	}
	if len(target.counts) == 0 {
		return nil
	}
	totals, err := w.totalsIn(b, target.level.parent)
	if err != nil {
		return err
	}
	for cell, count := range target.counts {
		if totals[cell] != (span{count, count}) {
			return reject("a symmetry leaves from %d to %d ones in cell %d, where %d are needed", totals[cell].least, totals[cell].most, cell, count)
		}
	}
	return nil
}

// totalsIn bounds the pull-back's counts in the cells of this level, or of one above it.
func (w *walk) totalsIn(b box, coarse *level) (box, error) {
	// source holds, for each cell, the coarse cell whose image it lies in.
	source := append(w.touched[:0], w.image...)
	for cell, image := range w.image {
		source[image] = int32(cell)
	}
	w.touched = source
	for l := w.level; l != coarse; l = l.parent {
		if l.parent == nil {
			return nil, reject("a leaf cites a case whose counts are neither of this level nor of one above it")
		}
		for cell := range source {
			source[cell] = l.up[source[cell]]
		}
		if err := w.spend(len(b)); err != nil {
			return nil, err
		}
	}
	w.totals = append(w.totals[:0], make(box, len(coarse.sizes))...)
	for cell, from := range source {
		w.totals[from] = w.totals[from].plus(b[cell])
	}
	// A counted family that lies in one image adds just its count.
	for parent, count := range w.counts {
		family := w.level.inside[parent]
		from := source[family[0]]
		if slices.ContainsFunc(family, func(cell int32) bool { return source[cell] != from }) {
			continue
		}
		w.totals[from] = w.totals[from].plus(span{count, count})
		for _, cell := range family {
			w.totals[from] = w.totals[from].plus(span{-b[cell].least, -b[cell].most})
		}
	}
	return w.totals, nil
}
