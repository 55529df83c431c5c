package subcube

import (
	"context"
	"slices"

	"hatcheck/internal/group/canon"
)

// A labeller finds the canonical form of a distribution: the counts of a level's decided cells.
//
// Most distributions have no symmetry, and a few rounds of hashing tell all their points
// apart. Only the very regular ones need the general search of package canon.
type labeller struct {
	canon canon.Workspace
	marks []canon.Mark

	// tied is a point of the least rank that several share, or −1. At most ties points share any rank.
	tied int32
	ties int

	ranks, next, sorted, own, ofCells []uint64
	counts, spare                     []int64
}

// canonical gives the one member of the distribution's class that stands for it, and
// appends the word that pulls the distribution back to that. The next call overwrites the member.
func (w *labeller) canonical(ctx context.Context, l *level, counts []int64, product word) ([]int64, word, error) {
	if !w.rigid(l, counts) && !w.breakTies(l, counts) {
		w.marks = w.marks[:0]
		for cell, count := range counts {
			if count > 0 {
				w.marks = append(w.marks, canon.Mark{Variable: int32(cell), Colour: int32(count)})
			}
		}
		w.canon.Budget = 0
		form, err := w.canon.Stabiliser(ctx, l.frame, w.marks)
		if err != nil {
			return nil, nil, err
		}
		for _, point := range l.points {
			w.ranks[point] = uint64(form.Labelling[point])
		}
	}
	start := len(product)
	product = l.least(product, w.ranks, w.next)
	w.counts, w.spare = append(w.counts[:0], counts...), append(w.spare[:0], counts...)
	return l.pullBack(product[start:], w.counts, w.spare), product, nil
}

// rigid reports whether refinement gives each point a rank of its own. If so, the
// distribution has no symmetry. The verdict is the same for a whole class.
func (w *labeller) rigid(l *level, counts []int64) bool {
	points := len(l.frame.Colours)
	w.ranks, w.next = slices.Grow(w.ranks[:0], points)[:points], slices.Grow(w.next[:0], points)[:points]
	for point, colour := range l.frame.Colours {
		w.ranks[point] = mix(uint64(colour))
	}
	w.colourCells(l, counts)
	return w.separate(l, counts)
}

// colourCells hashes each cell's count with those of the cells that share a row with it.
func (w *labeller) colourCells(l *level, counts []int64) {
	w.ofCells = append(w.ofCells[:0], make([]uint64, len(l.sizes))...)
	w.own = append(w.own[:0], w.ofCells...)
	for cell, count := range counts {
		w.own[cell] = mix(uint64(count)<<32 | uint64(l.kinds[cell]))
	}
	for _, r := range l.rows[:l.modelRows] {
		var hash uint64
		for _, e := range r.entries {
			hash += uint64(e.coef) * w.own[e.cell]
		}
		hash = mix(hash)
		for _, e := range r.entries {
			w.ofCells[e.cell] += uint64(e.coef) * hash
		}
	}
	for cell, hash := range w.own {
		w.ofCells[cell] += hash
	}
}

// invariant is a hash that all members of a class share, and that is quicker to find than the canonical one.
func (w *labeller) invariant(l *level, counts []int64) (hash uint64) {
	w.colourCells(l, counts)
	for _, colour := range w.ofCells[:len(counts)] {
		hash += mix(colour)
	}
	return hash
}

// separate refines until that parts no more points, and reports whether all are apart.
func (w *labeller) separate(l *level, counts []int64) bool {
	for classes := 0; ; {
		w.refine(l, counts)
		before := classes
		classes = w.findTies(l.points)
		if w.tied < 0 || classes == before {
			return w.tied < 0
		}
	}
}

// findTies counts the different ranks, and sets tied and ties.
func (w *labeller) findTies(points []int32) (classes int) {
	sorted := w.sorted[:0]
	for _, point := range points {
		sorted = append(sorted, w.ranks[point])
	}
	slices.Sort(sorted)
	w.sorted, w.tied, w.ties = sorted, -1, 0
	for start, end := 0, 0; start < len(sorted); start, classes = end, classes+1 {
		for end < len(sorted) && sorted[end] == sorted[start] {
			end++
		}
		w.ties = max(w.ties, end-start)
		if end-start > 1 && w.tied < 0 {
			w.tied = int32(slices.Index(w.ranks, sorted[start]))
		}
	}
	return classes
}

// maxTies is the most points of one rank that breakTies takes on. More are a sign of a regular
// distribution, on which hashing is blind.
const maxTies = 6

// breakTies singles out one tied point after another. Where few points are tied, a symmetry
// nearly always joins them, so the choice does not matter. If it does, a class has two keys
// and is refuted twice, which costs less than to rule that out.
func (w *labeller) breakTies(l *level, counts []int64) bool {
	if w.ties > maxTies {
		return false
	}
	for {
		w.ranks[w.tied] = mix(w.ranks[w.tied])
		if w.separate(l, counts) {
			return true
		}
	}
}

// refine hashes into each point's rank the counts of its cells, the ranks of their other
// points, and the ranks of its neighbours in the frame.
func (w *labeller) refine(l *level, counts []int64) {
	ranks, next := w.ranks, w.next
	copy(next, ranks)
	for cell, count := range counts {
		if count == 0 {
			continue
		}
		hash := w.ofCells[cell]
		for _, point := range l.supports[cell] {
			hash += ranks[point]
		}
		hash = mix(hash)
		for _, point := range l.supports[cell] {
			next[point] += hash
		}
	}
	for point, hash := range next {
		ranks[point] = mix(hash)
	}
	copy(next, ranks)
	for _, edge := range l.frame.Edges {
		ranks[edge[0]] += mix(next[edge[1]])
		ranks[edge[1]] += mix(next[edge[0]])
	}
}
