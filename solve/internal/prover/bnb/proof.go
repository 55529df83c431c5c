package bnb

import (
	"math"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/prooflog"
)

// A proof writes the steps behind a search, each only when a leaf first needs it.
type proof struct {
	*prooflog.Log
	system *system
	// cutFacts and assumptions are written once, and shared by the whole tree.
	cutFacts    []claim.ID
	assumptions map[assumption]claim.ID
	// symmetric is set once a symmetry has been declared.
	symmetric bool

	// Scratch for leaves.
	ray   []float64
	times []int64
	coefs []int64
	parts []claim.Part
}

type assumption struct {
	level  *level
	column int
	side   side
	value  int64
}

func newProof(s *system) *proof {
	return &proof{
		Log: prooflog.New(s.model), system: s,
		cutFacts: make([]claim.ID, len(s.cuts)), assumptions: map[assumption]claim.ID{},
	}
}

func (p *proof) assume(a assumption) claim.ID {
	if p.assumptions[a] == unwritten {
		p.assumptions[a] = p.Assume(claim.Row{Terms: a.level.count(a.column, a.side.sign()), Bound: a.side.sign() * a.value})
	}
	return p.assumptions[a]
}

func (p *proof) rowFact(row int) claim.ID {
	i := row - len(p.system.model.Rows)
	if i < 0 {
		return claim.RowID(row)
	}
	if c := p.system.cuts[i]; p.cutFacts[i] == unwritten {
		p.cutFacts[i] = p.Sum(slices.Concat(c.multiples, c.axioms), c.divisor)
	}
	return p.cutFacts[i]
}

// multiple is a multiple of a constraint: of its lower limit if times is positive,
// and of its upper limit if negative.
func (p *proof) multiple(c *constraint, times int64) claim.Part {
	if c.members == nil {
		return claim.Part{Times: max(times, -times), Fact: c.facts[sideOf(times)]}
	}
	if c.facts[lower] == unwritten {
		c.facts[lower] = p.rowFact(c.members[0])
		if len(c.members) > 1 {
			parts := make([]claim.Part, len(c.members))
			for i, row := range c.members {
				parts[i] = claim.Part{Times: 1, Fact: p.rowFact(row)}
			}
			c.facts[lower] = p.Sum(parts, 1)
		}
	}
	return claim.Part{Times: times, Fact: c.facts[lower]} // negative only for an equality
}

// boundFact derives an entry of the trail.
func (p *proof) boundFact(l *level, place int) claim.ID {
	b := &l.trail[place]
	switch {
	case b.fact != unwritten:
	case b.replaced < 0:
		var axioms []claim.Part
		for _, v := range l.columns[b.column] {
			axioms = append(axioms, claim.Part{Times: 1, Lit: claim.Lit(b.side.sign()) * v.Lit()})
		}
		b.fact = p.Sum(axioms, 1)
	case b.group != nil:
		b.fact = p.Image(b.group.declare(p, b.generator), p.boundFact(l, b.source), b.group.hints...)
	default:
		b.fact = p.isolate(l, b.reason, b.column, place)
	}
	return b.fact
}

// isolate cancels all the columns of a constraint but one, by the bounds that they had
// when the trail had this length, and divides. With no such column it derives the conflict.
func (p *proof) isolate(l *level, r reason, column, length int) claim.ID {
	c := &l.constraints[r.constraint]
	parts, divisor := append(make([]claim.Part, 0, len(c.entries)+1), p.multiple(c, r.from.sign())), int64(1)
	for _, e := range c.entries {
		size := max(e.coef, -e.coef)
		if e.column == column {
			divisor = size
		} else if place := l.before(length, e.column, sideOf(r.from.sign()*e.coef).other()); column >= 0 || l.trail[place].replaced >= 0 {
			parts = append(parts, claim.Part{Times: size, Fact: p.boundFact(l, place)})
		}
	}
	return p.Sum(parts, divisor)
}

func (p *proof) conflict(l *level, r reason) claim.ID { return p.isolate(l, r, -1, len(l.trail)) }

// farkas rounds the LP's ray to integers, as short as will do, and derives the
// contradiction. It fails if the ray does not stand up to exact arithmetic.
func (p *proof) farkas(l *level) (contradiction claim.ID, ok bool) {
	p.ray, p.times, p.coefs = resize(p.ray, len(l.constraints)), resize(p.times, len(l.constraints)), resize(p.coefs, len(l.columns))
	l.lp.Ray(p.ray)
	largest, weight := 0.0, 0.0
	for i, y := range p.ray {
		c := &l.constraints[i]
		if y > 0 && !c.binds(lower) || y < 0 && !c.binds(upper) {
			p.ray[i] = 0 // the columns' own ranges say as much
			continue
		}
		largest = max(largest, math.Abs(y))
		weight += math.Abs(y) * c.weight
	}
	// 2520 clears every small denominator, as symmetric rays tend to have.
	for scale := 2520.0; largest > 0 && scale < 1<<50 && scale*weight/largest < claim.MaxWeight/8; scale *= 360 {
		for i, y := range p.ray {
			p.times[i] = int64(math.Round(y / largest * scale))
		}
		if margin := p.margin(l); margin > 0 {
			return p.leaf(l, margin), true
		}
	}
	return 0, false
}

// margin is by how much the sum with the rounded multipliers is out of reach.
func (p *proof) margin(l *level) (margin int64) {
	clear(p.coefs)
	for i, times := range p.times {
		if times != 0 {
			margin += times * l.constraints[i].limit[sideOf(times)]
			for _, e := range l.constraints[i].entries {
				p.coefs[e.column] += times * e.coef
			}
		}
	}
	for column, coef := range p.coefs {
		margin -= coef * l.value[column][sideOf(coef).other()]
	}
	return margin
}

// leaf writes that sum. It spends the margin on older bounds in place of newer ones,
// which would have to be derived.
func (p *proof) leaf(l *level, margin int64) claim.ID {
	p.parts = p.parts[:0]
	for i, times := range p.times {
		if times != 0 {
			p.parts = append(p.parts, p.multiple(&l.constraints[i], times))
		}
	}
	for column, coef := range p.coefs {
		place := l.current[column][sideOf(coef).other()]
		for older := l.trail[place].replaced; older >= 0; place, older = older, l.trail[older].replaced {
			loss := coef * (l.trail[older].value - l.trail[place].value)
			if loss >= margin {
				p.parts = append(p.parts, claim.Part{Times: max(coef, -coef), Fact: p.boundFact(l, place)})
				break
			}
			margin -= loss
		}
	}
	return p.Sum(p.parts, 1)
}

func resize[T int64 | float64](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// crossing adds up the two bounds of a column that has no value left.
func (p *proof) crossing(l *level, column int) claim.ID {
	return p.Sum([]claim.Part{
		{Times: 1, Fact: p.boundFact(l, l.current[column][lower])},
		{Times: 1, Fact: p.boundFact(l, l.current[column][upper])},
	}, 1)
}
