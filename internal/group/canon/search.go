package canon

import (
	"cmp"
	"context"
	"slices"

	"hatcheck/internal/group"
	"hatcheck/internal/scheduler"
)

// stepsPerYield is a fraction of a millisecond's work.
const stepsPerYield = 1 << 15

// A leaf is a discrete partition and the way to it. Leaves are ordered by trace,
// then by graph.
type leaf struct {
	path  []int32  // the vertices singled out
	trace []uint64 // what the refinements saw
	order []int32
	graph []int32
}

// A standing compares the trace so far with those of the first and the best leaf.
type standing struct {
	likeFirst bool
	toBest    int // negative if worse, 0 if equal, and positive if better
}

type search struct {
	partition
	ctx               context.Context
	err               error
	budget, nextYield int64

	here, first, best leaf
	bests             int // how many leaves have been the best
	children          []int32

	generators  [][]int32
	indices     []int32
	all, fixing group.Forest // under all generators, and under those that fix a path
}

func (s *search) run(ctx context.Context, g Graph, budget int64) {
	s.load(g)
	s.ctx = ctx
	s.err = nil
	s.budget = budget
	s.nextYield = stepsPerYield
	s.bests = 0
	s.here.path = s.here.path[:0]
	s.here.trace = s.here.trace[:0]
	s.generators = s.generators[:0]
	s.indices = s.indices[:0]
	s.children = s.children[:0]
	s.all = resize(s.all, len(g.Colours))
	s.fixing = resize(s.fixing, len(g.Colours))
	separate(s.all, s.order)
	s.explore(standing{likeFirst: true}, 0)
}

func (s *search) stopped() bool {
	if s.err == nil && s.steps >= s.nextYield {
		s.nextYield = s.steps + stepsPerYield
		s.err = scheduler.Yield(s.ctx)
		if s.err == nil && s.budget > 0 && s.steps > s.budget {
			s.err = ErrBudget
		}
	}
	return s.err != nil
}

// refine empties the queue. It gives up, and reports false, as soon as the trace
// shows that no leaf below is like the first or as good as the best.
func (s *search) refine(st *standing) bool {
	alive := true
	for i := 0; i < len(s.queue); i++ {
		cell := s.queue[i]
		s.queued[cell] = false
		if !alive || s.discrete() {
			continue
		}
		hash := s.splitBy(cell)
		at := len(s.here.trace)
		s.here.trace = append(s.here.trace, hash)
		if s.bests > 0 {
			st.likeFirst = st.likeFirst && at < len(s.first.trace) && s.first.trace[at] == hash
			if st.toBest == 0 {
				st.toBest = 1
				if at < len(s.best.trace) {
					st.toBest = cmp.Compare(hash, s.best.trace[at])
				}
			}
		}
		alive = (st.likeFirst || st.toBest >= 0) && !s.stopped()
	}
	s.queue = s.queue[:0]
	return alive
}

// explore refines and searches below the present path. It returns the depth at which
// the search resumes, which is above the parent if an automorphism shows that the
// nodes between have been seen before.
func (s *search) explore(st standing, from int32) (resume int) {
	depth := len(s.here.path)
	if !s.refine(&st) {
		return depth
	}
	if s.discrete() {
		return s.visitLeaf(st)
	}
	cell, from := s.target(from)
	onFirstPath := s.bests == 0
	cuts, traced := len(s.cuts), len(s.here.trace)
	descend := func(v int32) bool {
		bests := s.bests
		s.individualise(v)
		s.here.path = append(s.here.path, v)
		resume = s.explore(st, from)
		s.here.path, s.here.trace = s.here.path[:depth], s.here.trace[:traced]
		s.undo(cuts)
		if s.bests != bests {
			st.toBest = 0
		}
		return resume >= depth && !s.stopped()
	}
	eldest := s.order[cell]
	if !descend(eldest) {
		return resume
	}
	base := len(s.children)
	s.children = append(s.children, s.order[cell:cell+s.size[cell]]...)
	children := s.children[base:]
	defer func() { s.children = s.children[:base] }()
	slices.Sort(children)
	s.steps += int64(len(children))
	// On the first path, every generator so far fixes the path.
	known := s.all
	joined := -1 // how many generators known is up to date with
	for _, v := range children {
		if !onFirstPath && joined != len(s.generators) {
			known = s.orbitsFixingPath(children)
			joined = len(s.generators)
		}
		if known.Least(v) != v || known.Least(eldest) == v {
			continue
		}
		if !descend(v) {
			return resume
		}
		joined = -1 // the nodes below have used the same memory
	}
	if onFirstPath {
		s.indices = append(s.indices, orbitSize(s.all, eldest, children))
	}
	return depth
}

// orbitsFixingPath gives the orbits, on a cell, of the generators that fix the present path.
func (s *search) orbitsFixingPath(cell []int32) group.Forest {
	separate(s.fixing, cell)
	for _, g := range s.generators {
		if !slices.ContainsFunc(s.here.path, func(v int32) bool { return g[v] != v }) {
			join(s.fixing, g, cell)
			s.steps += int64(len(cell))
		}
	}
	s.steps += int64(len(cell) + len(s.generators))
	return s.fixing
}

// visitLeaf finds an automorphism, or else keeps the leaf if it is the best so far.
func (s *search) visitLeaf(st standing) (resume int) {
	s.here.order = s.order
	s.here.graph = s.relabel(s.here.graph)
	if s.bests == 0 {
		s.first.set(&s.here)
		st.toBest = 1
	} else if st.likeFirst && slices.Equal(s.here.graph, s.first.graph) {
		return s.automorphism(&s.first)
	}
	if st.toBest == 0 {
		st.toBest = cmp.Or(cmp.Compare(len(s.here.trace), len(s.best.trace)), slices.Compare(s.here.graph, s.best.graph))
	}
	switch {
	case st.toBest == 0:
		return s.automorphism(&s.best)
	case st.toBest > 0:
		s.best.set(&s.here)
		s.bests++
	}
	return len(s.here.path)
}

// automorphism records the map from an earlier leaf to this one, and returns the
// depth at which their paths part.
func (s *search) automorphism(earlier *leaf) (depth int) {
	count := len(s.generators)
	s.generators = slices.Grow(s.generators, 1)[:count+1]
	g := resize(s.generators[count], len(s.order))
	for place, v := range earlier.order {
		g[v] = s.order[place]
	}
	s.generators[count] = g
	join(s.all, g, s.order)
	for earlier.path[depth] == s.here.path[depth] {
		depth++
	}
	return depth
}

func (l *leaf) set(to *leaf) {
	l.path = append(l.path[:0], to.path...)
	l.trace = append(l.trace[:0], to.trace...)
	l.order = append(l.order[:0], to.order...)
	l.graph = append(l.graph[:0], to.graph...)
}

// separate makes each of the vertices an orbit of its own.
func separate(orbits group.Forest, vertices []int32) {
	for _, v := range vertices {
		orbits[v] = v
	}
}

// join merges the orbit of each of the vertices with that of its image under g.
func join(orbits group.Forest, g, vertices []int32) {
	for _, v := range vertices {
		orbits.Merge(v, g[v])
	}
}

func orbitSize(orbits group.Forest, v int32, among []int32) (size int32) {
	for _, u := range among {
		if orbits.Least(u) == orbits.Least(v) {
			size++
		}
	}
	return size
}
