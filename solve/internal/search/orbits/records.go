package orbits

import (
	"math"

	"hatcheck/internal/wyrand"
)

// A kind stands for the groups that fingerprints do not tell apart: mostly one class of
// conjugates.
type kind struct{ tried, bred int }

// A family stands for the groups of one order and about one waste.
type family struct{ tried, good int }

type familyKey struct{ order, waste int }

// A register keeps a record for each key that it is asked about, and forgets them all
// when there are too many.
type register[K comparable, R kind | family] map[K]*R

func (r register[K, R]) of(key K) *R {
	if r[key] == nil {
		if len(r) == 1<<18 {
			clear(r)
		}
		r[key] = new(R)
	}
	return r[key]
}

// A size is a range of numbers of orbits, with the work that it has had.
type size struct {
	orbits int
	work   int64
	// decided counts its groups that were refuted, but only by branching. They are
	// neither too large to have a chance nor too small to be searched.
	decided int
}

// neediest is the size that has had the least work for its merit.
func (e *Explorer) neediest() *size {
	best, least := 0, math.Inf(1)
	for i, s := range e.sizes {
		// Subgroups of a good group inherit its solution, so many orbits count for less.
		merit := (1 + 16*e.ladder.near(s.orbits)) / float64(max(s.orbits, 2*fewestOrbits))
		if e.branches {
			merit = min(1+float64(s.decided)*(1<<26)/float64(s.work+1<<24), 8)
		}
		if need := float64(s.work) / merit; need < least {
			best, least = i, need
		}
	}
	return &e.sizes[best]
}

// A field remembers the costs that the last groups had reached at one stage.
type field struct {
	costs   [64]int64
	entered int
}

// leads records a cost, and reports whether it is among the best one in so many. Ties
// fall at random.
func (f *field) leads(cost int64, oneIn int, random *wyrand.Rand) bool {
	earlier := f.costs[:min(f.entered, len(f.costs))]
	better, equal := 0, 0
	for _, other := range earlier {
		if other < cost {
			better++
		} else if other == cost {
			equal++
		}
	}
	f.costs[f.entered%len(f.costs)] = cost
	f.entered++
	return (better+random.Below(equal+1)+1)*oneIn <= len(earlier)+1
}
