package counterexample

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

const (
	// mostWalks keeps the counting of their matchings quick.
	mostWalks = 7
	// stint is the number of moves between two looks at the context.
	stint = 1 << 9
	// The first schedule has firstStints, and each is longer than the last by 1/stintGrowth.
	firstStints, stintGrowth = 8, 8
	// Each pool of the blown-up graph gets so many times the stints of the small one.
	stintsPerPool = 8
	// The temperature starts at hotWalks and falls by coolingWalks. A move changes the energy by about 1.
	hotWalks, coolingWalks = 0.6, 0.45
)

// fewestCycles is how many a cluster needs if it is to be simple: its vertices that no other
// colour visits have all their neighbours inside it.
func fewestCycles(q claim.RainbowCounterexample) int {
	if q.Bipartite {
		return q.Degree
	}
	return q.Degree / 2
}

// HasRoom reports whether there are vertices enough for BlowUp: for two walks and a cluster.
func HasRoom(q claim.RainbowCounterexample) bool { return q.Vertices/2-2 >= fewestCycles(q) }

// BlowUp anneals a few closed walks until they have no rainbow perfect matching, which is
// far easier than for cycles. It then makes the graph simple by blowing vertices up into
// clusters. It ends only with such a graph, or with ctx.
func BlowUp(ctx context.Context, q claim.RainbowCounterexample, random *rand.Rand) (claim.Rainbow, error) {
	for stints := firstStints; ctx.Err() == nil; stints += 1 + stints/stintGrowth {
		for k := 2; k <= min(mostWalks, q.Vertices/2-fewestCycles(q)); k++ {
			small, room := newWalks(alternating(k, q.Degree)), (q.Vertices/2-k)/fewestCycles(q)
			unmatched := func(allowed int) int {
				excess := max(bits.OnesCount64(small.crowded())-room, 0)
				return excess + small.matchings(0, 1<<(2*k)-1, allowed+1-excess)
			}
			if !small.cool(ctx, pools(q, 0, k, nil, 0), unmatched, stints, random) {
				continue
			}
			large, pools := small.blownUp(q)
			if large.cool(ctx, pools, func(int) int { return large.faults }, stintsPerPool*stints*len(pools), random) {
				return claim.Rainbow{Cycles: large.at}, nil
			}
		}
	}
	return claim.Rainbow{}, ctx.Err()
}

// cool anneals at a falling temperature, and reports whether the energy has reached 0.
func (w *walks) cool(ctx context.Context, pools [][]place, energy func(int) int, stints int, random *rand.Rand) bool {
	for i := 0; i < stints && scheduler.Yield(ctx) == nil; i++ {
		if w.anneal(pools, energy, hotWalks-coolingWalks*float64(i)/float64(stints), stint, random) {
			return true
		}
	}
	return false
}

// pools lists the places of the colours from first up to end, whose vertices may be swapped,
// with some visits on one side. In a bipartite graph each side is a pool of its own.
func pools(q claim.RainbowCounterexample, first, end int, visits []place, side int) [][]place {
	sides := make([][]place, 2)
	sides[side] = visits
	for colour := first; colour < end; colour++ {
		for i := range q.Degree {
			sides[i%2] = append(sides[i%2], place{colour, i})
		}
	}
	if q.Bipartite {
		return sides
	}
	return [][]place{slices.Concat(sides...)}
}

// blownUp shares out the missing colours among the crowded vertices. Each then makes a
// cluster with its colours' vertices, and stays one whatever is swapped within its pools.
func (w *walks) blownUp(q claim.RainbowCounterexample) (large *walks, all [][]place) {
	at, next := alternating(q.Vertices/2, q.Degree), len(w.at)
	copy(at, w.at)
	for marked := max(w.crowded(), 1); marked != 0; marked &= marked - 1 {
		v, end := bits.TrailingZeros64(marked), next+(len(at)-next)/bits.OnesCount64(marked)
		var visits []place
		for colour, walk := range w.at {
			for i := range walk {
				if walk[i] == v {
					visits = append(visits, place{colour, i})
				}
			}
		}
		all = append(all, pools(q, next, end, visits, v%2)...)
		next = end
	}
	return newWalks(at), all
}
