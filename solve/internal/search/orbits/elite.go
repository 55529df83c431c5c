package orbits

import (
	"cmp"
	"slices"

	"hatcheck/internal/group"
	"hatcheck/internal/wyrand"
)

const (
	// The pool holds poolSize groups, and only a few of one cost, since an easy cost is
	// mostly reached by very many groups.
	poolSize, elitesOfOneCost = 20, 2
	// offspring is how many groups are bred from one kind before it makes way.
	offspring = 150
)

// An elitePool keeps the groups that have done best, cheapest first.
type elitePool []elite

// An elite is a group and the best solution found under it.
type elite struct {
	group  *group.Subgroup
	kind   *kind
	orbits int
	x      []bool
	cost   int64
}

// admits reports whether a solution of this cost might be kept.
func (pool elitePool) admits(cost int64) bool {
	return len(pool) < poolSize || cost <= pool[len(pool)-1].cost
}

func (pool *elitePool) add(e elite, random *wyrand.Rand) {
	if e.kind.bred >= offspring {
		return
	}
	if i := slices.IndexFunc(*pool, func(other elite) bool { return other.kind == e.kind }); i >= 0 {
		if (*pool)[i].cost <= e.cost {
			return
		}
		*pool = slices.Delete(*pool, i, i+1)
	}
	first, _ := slices.BinarySearchFunc(*pool, e.cost, func(other elite, cost int64) int { return cmp.Compare(other.cost, cost) })
	if last := first + elitesOfOneCost - 1; last < len(*pool) && (*pool)[last].cost == e.cost {
		(*pool)[first+random.Below(elitesOfOneCost)] = e
		return
	}
	*pool = slices.Insert(*pool, first, e)
	*pool = (*pool)[:min(len(*pool), poolSize)]
}

// pick draws an elite from a pool that is not empty, the cheaper ones more often.
func (pool *elitePool) pick(random *wyrand.Rand) elite {
	i := min(random.Below(len(*pool)), random.Below(len(*pool)))
	e := (*pool)[i]
	e.kind.bred++
	if e.kind.bred >= offspring {
		*pool = slices.Delete(*pool, i, i+1)
	}
	return e
}

// near is the part of the pool that has about this many orbits: from 5/8 to 5/4 of them, so
// that sizes which double do not overlap.
func (pool elitePool) near(orbits int) (part float64) {
	for _, e := range pool {
		if e.orbits > orbits*5/8 && e.orbits <= orbits*5/4 {
			part += 1 / float64(len(pool))
		}
	}
	return part
}
