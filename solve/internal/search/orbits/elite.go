package orbits

import (
	"cmp"
	"slices"

	"hatcheck/internal/group"
	"hatcheck/internal/wyrand"
)

const (
	// A ladder has this many rungs, and takes only a few of one cost, since an easy cost
	// is mostly reached by very many groups.
	rungs, rungsOfOneCost = 20, 2
	// offspring is how many groups are bred from one kind before it makes way.
	offspring = 150
)

// A ladder keeps the groups that have done best, cheapest first.
type ladder []rung

// A rung is a group and the best solution found under it.
type rung struct {
	group  *group.Subgroup
	kind   *kind
	orbits int
	x      []bool
	cost   int64
}

// admits reports whether a solution of this cost might be kept.
func (l ladder) admits(cost int64) bool { return len(l) < rungs || cost <= l[len(l)-1].cost }

func (l *ladder) add(r rung, random *wyrand.Rand) {
	if r.kind.bred >= offspring {
		return
	}
	if i := slices.IndexFunc(*l, func(other rung) bool { return other.kind == r.kind }); i >= 0 {
		if (*l)[i].cost <= r.cost {
			return
		}
		*l = slices.Delete(*l, i, i+1)
	}
	first, _ := slices.BinarySearchFunc(*l, r.cost, func(other rung, cost int64) int { return cmp.Compare(other.cost, cost) })
	if last := first + rungsOfOneCost - 1; last < len(*l) && (*l)[last].cost == r.cost {
		(*l)[first+random.Below(rungsOfOneCost)] = r
		return
	}
	*l = slices.Insert(*l, first, r)
	*l = (*l)[:min(len(*l), rungs)]
}

// pick draws a rung of a ladder that has one, the cheaper ones more often.
func (l *ladder) pick(random *wyrand.Rand) rung {
	i := min(random.Below(len(*l)), random.Below(len(*l)))
	r := (*l)[i]
	if r.kind.bred++; r.kind.bred >= offspring {
		*l = slices.Delete(*l, i, i+1)
	}
	return r
}

// near is the part of the rungs that have about this many orbits.
func (l ladder) near(orbits int) (part float64) {
	for _, r := range l {
		if r.orbits > orbits*5/8 && r.orbits <= orbits*5/4 {
			part += 1 / float64(len(l))
		}
	}
	return part
}
