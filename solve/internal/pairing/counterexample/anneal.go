package counterexample

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

// A graph is regular and coloured by cycles throughout the search, but may join two
// vertices more than once. If it is bipartite, each vertex stands at places of its own parity.
type graph struct {
	claim.RainbowCounterexample
	cycles [][]int
	// The graph is invariant under adding 2·base to each vertex and base to each colour, so
	// the first base cycles decide it. Its matchings then come in orbits, and having none of
	// a few orbits is far likelier than having none of many matchings.
	base int
	// colours holds, for two vertices, a bit for each colour that joins them.
	colours    [64][64]uint32
	neighbours [64]uint64
	// repeats counts the edges that are parallel to an earlier one.
	repeats int

	random *rand.Rand
	// work counts the nodes of all counts so far.
	work int
	ctx  context.Context
	err  error
}

const (
	// The first schedule has firstMoves for each base cycle, and each is longer than the last
	// by 1/scheduleGrowth, since the length that is needed is not known.
	firstMoves, scheduleGrowth = 1 << 8, 16
	// shuffles is the number of random moves for each edge of the base cycles at the start.
	shuffles = 8
	// The temperature starts at hot and falls by cooling, in units of the change that a move makes.
	hot, cooling = 0.25, 0.2
	// nodesPerYield is a fraction of a millisecond of counting.
	nodesPerYield = 1 << 14
)

// MaxAnnealed bounds the vertices for Search, so that a set of them fits in one word.
const MaxAnnealed = 64

// Search anneals on the number of rainbow perfect matchings, with a penalty for parallel
// edges. It takes each cyclic symmetry in turn, the largest first and the trivial one last,
// with ever longer schedules. It ends only with a simple graph that has no such matching,
// or with ctx.
func Search(ctx context.Context, q claim.RainbowCounterexample, random *rand.Rand) (claim.Rainbow, error) {
	for moves := firstMoves; ; moves += moves / scheduleGrowth {
		// With one base cycle, the images of an edge from odd to even would be a matching.
		for base := 2; base <= q.Vertices/2; base++ {
			if q.Vertices/2%base != 0 {
				continue
			}
			if g := newGraph(ctx, q, base, random); g.anneal(moves*base) || g.err != nil {
				return claim.Rainbow{Cycles: g.cycles}, g.err
			}
		}
	}
}

// newGraph starts colour c on the vertices from 2c on, which puts each vertex in as many cycles.
func newGraph(ctx context.Context, q claim.RainbowCounterexample, base int, random *rand.Rand) *graph {
	g := &graph{RainbowCounterexample: q, base: base, random: random, ctx: ctx}
	for colour := range q.Vertices / 2 {
		cycle := make([]int, q.Degree)
		for i := range cycle {
			cycle[i] = (2*colour + i) % q.Vertices
		}
		g.cycles = append(g.cycles, cycle)
		g.toggle(colour)
	}
	for range shuffles * base * q.Degree {
		if m, ok := g.draw(); ok {
			g.apply(&m)
		}
	}
	return g
}

// toggle puts in, or takes out, the edges of one colour.
func (g *graph) toggle(colour int) {
	u := g.cycles[colour][g.Degree-1]
	for _, v := range g.cycles[colour] {
		before := g.colours[u][v]
		after := before ^ 1<<colour
		g.colours[u][v], g.colours[v][u] = after, after
		if before == 0 || after == 0 {
			g.neighbours[u] ^= 1 << v
			g.neighbours[v] ^= 1 << u
		} else {
			g.repeats += bits.OnesCount32(after) - bits.OnesCount32(before)
		}
		u = v
	}
}

// A move changes base cycles, and undoes itself when it is applied again.
type move struct {
	kind       moveKind
	a, i, b, j int
	vertex     int
}

type moveKind int

const (
	// reverse turns round the stretch of cycle a from place i to place j.
	reverse moveKind = iota
	// swap exchanges the vertices at place i of cycle a and place j of cycle b.
	swap
	// shift exchanges the one at place i of cycle a for the move's vertex, of the same orbit.
	shift
)

func (g *graph) draw() (m move, legal bool) {
	m = move{kind: moveKind(g.random.IntN(3)), a: g.random.IntN(g.base), i: g.random.IntN(g.Degree), j: g.random.IntN(g.Degree)}
	m.b = m.a
	if g.Bipartite {
		m.j = m.j&^1 | m.i&1 // a place of the same parity
	}
	switch m.kind {
	case shift:
		m.vertex = (g.cycles[m.a][m.i] + 2*g.base*g.random.IntN(g.Vertices)) % g.Vertices
		return m, !slices.Contains(g.cycles[m.a], m.vertex)
	case swap:
		m.b = g.random.IntN(g.base)
	}
	if m.a == m.b {
		return m, m.i != m.j
	}
	return m, !slices.Contains(g.cycles[m.a], g.cycles[m.b][m.j]) && !slices.Contains(g.cycles[m.b], g.cycles[m.a][m.i])
}

func (g *graph) apply(m *move) {
	g.toggle(m.a)
	if m.b != m.a {
		g.toggle(m.b)
	}
	switch a, b := g.cycles[m.a], g.cycles[m.b]; m.kind {
	case reverse:
		slices.Reverse(a[min(m.i, m.j) : max(m.i, m.j)+1])
	case swap:
		a[m.i], b[m.j] = b[m.j], a[m.i]
	case shift:
		a[m.i], m.vertex = m.vertex, a[m.i]
	}
	g.spread(m.a)
	if m.b != m.a {
		g.spread(m.b)
	}
}

// spread puts in a base cycle that has changed, and redraws its images.
func (g *graph) spread(first int) {
	g.toggle(first)
	for colour := first + g.base; colour < len(g.cycles); colour += g.base {
		g.toggle(colour)
		for i, v := range g.cycles[first] {
			g.cycles[colour][i] = (v + 2*(colour-first)) % g.Vertices
		}
		g.toggle(colour)
	}
}

// anneal cools through so many moves, and reports whether it has reached a counterexample.
func (g *graph) anneal(moves int) bool {
	matchings := g.matchings(math.MaxInt32)
	// A move changes the number of orbits by about its square root, which so sets the scale.
	order := len(g.cycles) / g.base
	scale := math.Sqrt(float64(order * (matchings + 4)))
	penalty := int(scale/2)/order + 1
	energy := matchings + penalty*g.repeats
	for step := 0; step < moves && energy > 0 && g.err == nil; step++ {
		m, legal := g.draw()
		if !legal {
			continue
		}
		// Drawing the threshold first lets most counts stop early.
		temperature := scale * (hot - cooling*float64(step)/float64(moves))
		g.apply(&m)
		allowed := energy + int(temperature*g.random.ExpFloat64()) - penalty*g.repeats
		if matchings := g.matchings(allowed + 1); matchings <= allowed {
			energy = matchings + penalty*g.repeats
		} else {
			g.apply(&m)
		}
	}
	return energy == 0 && g.err == nil
}

// matchings counts the rainbow perfect matchings, but stops once it has enough.
func (g *graph) matchings(enough int) int {
	return g.complete(math.MaxUint64>>(64-g.Vertices), math.MaxUint32, enough)
}

// complete counts the ways to match the free vertices with unused colours.
func (g *graph) complete(free uint64, unused uint32, enough int) (count int) {
	g.work++
	if g.work%nodesPerYield == 0 {
		g.err = scheduler.Yield(g.ctx)
	}
	u := bits.TrailingZeros64(free)
	free &= free - 1
	if free&(free-1) == 0 {
		return bits.OnesCount32(g.colours[u][bits.TrailingZeros64(free)] & unused)
	}
	for others := g.neighbours[u] & free; others != 0 && count < enough && g.err == nil; others &= others - 1 {
		v := bits.TrailingZeros64(others)
		for colours := g.colours[u][v] & unused; colours != 0; colours &= colours - 1 {
			count += g.complete(free&^(1<<v), unused&^(colours&-colours), enough-count)
		}
	}
	return count
}
