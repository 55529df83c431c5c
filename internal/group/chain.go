package group

import (
	"context"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
	"hatcheck/internal/wyrand"
)

const (
	// maxChain bounds the numbers that a chain stores.
	maxChain = 1 << 25
	// poolSize is the fewest elements with which product replacement mixes well.
	poolSize = 10
	// quietDraws is how many random elements in a row must lie in the chain before it counts
	// as whole. If they were uniform, each would halve the chance of a miss; a third is margin.
	quietDraws = 60
)

// A Chain holds a group as the stabilisers of more and more base points (Sims).
type Chain struct {
	points int
	levels []level
	size   int
}

// A level is the subgroup that fixes the base points of the levels before it.
type level struct {
	base       int32
	generators []Permutation
	// orbit is that of base, and to holds an element that takes base to each point of it.
	orbit []int32
	to    []Permutation
	// settled are the points that the next level is the first to fix.
	settled []int32
}

// NewChain runs the random Schreier–Sims algorithm. The chance that it misses part of
// the group is about 2^−40.
func NewChain(ctx context.Context, points int, generators []Permutation) (*Chain, error) {
	c := &Chain{points: points}
	if err := c.complete(ctx, generators); err != nil {
		return nil, err
	}
	c.settle()
	return c, nil
}

func (c *Chain) complete(ctx context.Context, generators []Permutation) error {
	random := wyrand.Rand(0)
	// Product replacement, with the running product in pool[0].
	pool := []Permutation{Identity(c.points)}
	for len(generators) > 0 && len(pool) < poolSize {
		for _, generator := range generators {
			pool = append(pool, slices.Clone(generator))
		}
	}
	for _, generator := range generators {
		if err := c.include(generator); err != nil {
			return err
		}
	}
	for quiet := 0; quiet < quietDraws && len(pool) > 1; quiet++ {
		if err := scheduler.Yield(ctx); err != nil {
			return err
		}
		for range len(pool) {
			if i, j := 1+random.Below(len(pool)-1), 1+random.Below(len(pool)-1); i != j {
				compose(pool[0], compose(pool[i], pool[j], pool[i]), pool[0])
			}
		}
		before := c.size
		if err := c.include(pool[0]); err != nil {
			return err
		}
		if c.size > before {
			quiet = 0
		}
	}
	return nil
}

// Contains reports whether a permutation of the points is in the group.
func (c *Chain) Contains(a Permutation) bool {
	rest, _ := c.sift(a)
	return firstMoved(rest) < 0
}

// sift divides an element by those of the chain, as far down as it can.
func (c *Chain) sift(a Permutation) (rest Permutation, depth int) {
	rest = slices.Clone(a)
	for depth, l := range c.levels {
		to := l.to[rest[l.base]]
		if to == nil {
			return rest, depth
		}
		compose(rest, Inverse(to), rest)
	}
	return rest, len(c.levels)
}

func (c *Chain) include(a Permutation) error {
	rest, depth := c.sift(a)
	moved := firstMoved(rest)
	if moved < 0 {
		return nil
	}
	if depth == len(c.levels) {
		c.addLevel(moved)
	}
	for i := range depth + 1 {
		l := &c.levels[i]
		l.generators = append(l.generators, rest)
		for next := 0; next < len(l.orbit); next++ {
			for _, generator := range l.generators {
				if p := l.orbit[next]; l.to[generator[p]] == nil {
					c.size += c.points
					if c.size > maxChain {
						return claim.Limitf("the symmetry group acts on too many points, %d, to list its subgroups", c.points)
					}
					l.orbit = append(l.orbit, generator[p])
					l.to[generator[p]] = Product(generator, l.to[p])
				}
			}
		}
	}
	return nil
}

func (c *Chain) addLevel(base int32) {
	to := make([]Permutation, c.points)
	to[base] = Identity(c.points)
	c.levels = append(c.levels, level{base: base, orbit: []int32{base}, to: to})
}

func (c *Chain) settle() {
	for p := range int32(c.points) {
		depth := len(c.levels) - 1
		for depth > 0 && !slices.ContainsFunc(c.levels[depth].generators, func(a Permutation) bool { return a[p] != p }) {
			depth--
		}
		if depth >= 0 {
			c.levels[depth].settled = append(c.levels[depth].settled, p)
		}
	}
}
