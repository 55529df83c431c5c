package orbits

import (
	"math"

	"hatcheck/internal/wyrand"
)

const (
	// maxRecords bounds the memory of a tally, on a run of days.
	maxRecords = 1 << 18
	// recent is how many costs a ranking keeps: few, so that it follows a search that improves.
	recent = 64
	// eliteBonus is the extra merit of a size that holds the whole elite pool.
	eliteBonus = 16
	// Where quotients are searched completely, a size gains one unit of merit for deciding a
	// group in each workPerDecision. priorWork damps the first few, and maxMerit leaves the
	// other sizes some time.
	workPerDecision, priorWork, maxMerit = 1 << 26, 1 << 24, 8
)

// A kind stands for the groups that fingerprints do not tell apart: mostly one class of
// conjugates.
type kind struct{ tried, bred int }

// A family stands for the groups of one order and about one waste. It counts those that
// gave a solution, and the good ones among them.
type family struct{ tried, good int }

type familyKey struct{ order, waste int }

// wasteSteps is the number of families for each unit of waste.
const wasteSteps = 4

// deservesTrial draws whether to search one more group of the family. The first one is
// searched for certain. After that the chance is about three times the family's rate of
// good results, so a family that has none fades, but is never shut out.
func (f *family) deservesTrial(random *wyrand.Rand) bool {
	const prior, boost = 2, 3
	return random.Below(f.tried+prior) < prior+boost*f.good
}

// A tally keeps a record for each key that it is asked about, and forgets them all
// when there are too many.
type tally[K comparable, R kind | family] map[K]*R

func (r tally[K, R]) of(key K) *R {
	if r[key] == nil {
		if len(r) == maxRecords {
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
		merit := (1 + eliteBonus*e.elites.near(s.orbits)) / float64(max(s.orbits, 2*fewestOrbits))
		if e.branches {
			merit = min(1+float64(s.decided)*workPerDecision/float64(s.work+priorWork), maxMerit)
		}
		if need := float64(s.work) / merit; need < least {
			best, least = i, need
		}
	}
	return &e.sizes[best]
}

// A ranking remembers the costs that the last groups had reached at one stage.
type ranking struct {
	costs   [recent]int64
	entered int
}

// inTop records a cost, and reports whether it ranks in the top 1/oneIn of the recent ones.
// Ties fall at random.
func (f *ranking) inTop(cost int64, oneIn int, random *wyrand.Rand) bool {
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
