package counterexample

import (
	"math/rand/v2"
	"slices"
)

// walks are the colours as closed walks, which may visit a vertex twice, stay at one, or
// share an edge. Each vertex has half as many visits as a walk has places.
type walks struct {
	at [][]int
	// visits counts by colour and vertex, and joins by the lesser and the greater end.
	visits, joins [][]int
	// faults counts the visits and the edges that repeat an earlier one.
	faults int
}

type place struct{ colour, index int }

func newWalks(at [][]int) *walks {
	w, vertices := &walks{at: at}, 2*len(at)
	for range at {
		w.visits, w.joins = append(w.visits, make([]int, vertices)), append(w.joins, make([]int, vertices), make([]int, vertices))
	}
	for colour, walk := range at {
		for i, v := range walk {
			w.tally(&w.visits[colour][v], 1)
			w.join(v, walk[(i+1)%len(walk)], 1)
		}
	}
	return w
}

// alternating gives k walks, each between two vertices of its own: 2c at its even places, and
// 2c + 1 at its odd ones.
func alternating(k, length int) (at [][]int) {
	for colour := range k {
		at = append(at, slices.Repeat([]int{2 * colour, 2*colour + 1}, length/2))
	}
	return at
}

func (w *walks) tally(count *int, by int) {
	w.faults += max(*count+by-1, 0) - max(*count-1, 0)
	*count += by
}

func (w *walks) join(u, v, by int) { w.tally(&w.joins[min(u, v)][max(u, v)], by) }

// put sets a place's vertex, and returns the one before.
func (w *walks) put(p place, v int) int {
	walk := w.at[p.colour]
	count := func(v, by int) {
		w.tally(&w.visits[p.colour][v], by)
		w.join(v, walk[(p.index+1)%len(walk)], by)
		w.join(v, walk[(p.index+len(walk)-1)%len(walk)], by)
	}
	before := walk[p.index]
	count(before, -1)
	count(v, 1)
	walk[p.index] = v
	return before
}

// anneal swaps the vertices of two places of one pool, so many times or until the energy is
// 0. The energy may be cut short anywhere past its argument.
func (w *walks) anneal(pools [][]place, energy func(allowed int) int, temperature float64, moves int, random *rand.Rand) bool {
	const high = 1 << 30
	now := energy(high)
	for ; moves > 0 && now > 0; moves-- {
		pool := pools[random.IntN(len(pools))]
		a, b := pool[random.IntN(len(pool))], pool[random.IntN(len(pool))]
		swap := func() { w.put(a, w.put(b, w.at[a.colour][a.index])) }
		swap()
		allowed := now + int(temperature*random.ExpFloat64())
		if next := energy(allowed); next <= allowed {
			now = next
		} else {
			swap()
		}
	}
	return now == 0
}

// matchings counts the ways to match the free vertices with this colour and the later ones,
// but stops once it has enough.
func (w *walks) matchings(colour int, free uint64, enough int) (count int) {
	if colour == len(w.at) {
		return 1
	}
	walk, tried := w.at[colour], make([]uint64, 0, 16)
	for i, v := range walk {
		u := walk[(i+1)%len(walk)]
		if ends := uint64(1)<<u | 1<<v; u != v && free&ends == ends && count < enough && !slices.Contains(tried, ends) {
			tried, count = append(tried, ends), count+w.matchings(colour+1, free&^ends, enough-count)
		}
	}
	return count
}

// crowded marks enough vertices that, if their visits went to different vertices, no fault
// would be left: those that a colour visits twice, and an end of each other repeated edge.
func (w *walks) crowded() (marked uint64) {
	for _, visits := range w.visits {
		for v, count := range visits {
			if count > 1 {
				marked |= 1 << v
			}
		}
	}
	for u, joins := range w.joins {
		for v, count := range joins {
			if count > 1 && marked&(1<<u|1<<v) == 0 {
				marked |= 1 << u
			}
		}
	}
	return marked
}
