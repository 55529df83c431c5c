package bnb

import (
	"errors"
	"math"

	"hatcheck/claim"
)

const (
	// growth is the factor by which each tree should exceed the last. All the weaker bounds
	// together then cost a third of the final one.
	growth = 4
	// A step that should cost at most lastGrowth times the last tree, or leave it below
	// smallTree, goes all the way to the ceiling: nobody would miss the bounds between.
	lastGrowth, smallTree = 12, 400
	// A step longer than 1 is given up once it has overreach times the leaves of the last tree.
	overreach = 24
	// firstSteps is the number of steps of the first size into which the gap would fall.
	firstSteps = 32
	// A dive has at least leastDive leaves, and otherwise a part of the last tree: much while
	// dives find solutions, and little once they do not.
	leastDive, luckyDivePart, divePart = 64, 2, 12
)

// climb refutes one limit after another, each by a complete proof. Before each it dives: it
// begins the proof for the ceiling, whose first leaves tend to be better solutions.
func (s *search) climb() error {
	_, most := claim.Range(s.system.model.Cost)
	var c climber
	for lucky := true; ; {
		floor, ceiling := s.ledger.Open()
		if floor > ceiling || s.ctx.Err() != nil {
			return s.ctx.Err()
		}
		limit := c.next(floor, ceiling, ceiling == most)
		if limit < ceiling && s.splitting == nil {
			part := divePart
			if lucky {
				part = luckyDivePart
			}
			if _, err := s.prove(ceiling, max(leastDive, c.leaves/part)); !errors.Is(err, errAbandoned) {
				return err
			}
			lucky = s.limit < ceiling
		}
		budget := math.MaxInt
		if limit > floor {
			budget = max(smallTree, overreach*c.leaves)
		}
		tree, err := s.prove(min(limit, s.lowestCeiling()), budget)
		switch {
		case errors.Is(err, errAbandoned) && tree.Leaves >= budget:
			c.shorten(s.limit - floor + 1)
		case errors.Is(err, errAbandoned):
		case err != nil || s.limit >= most:
			return err
		default:
			c.note(s.limit, tree.Leaves)
		}
	}
}

func (s *search) lowestCeiling() int64 {
	_, ceiling := s.ledger.Open()
	return ceiling
}

// A climber chooses limits. It takes the leaves to grow exponentially with the limit.
type climber struct {
	// limit and leaves are those of the last proof.
	limit  int64
	leaves int
	// step is the rise in the limit that should multiply the leaves by growth.
	step float64
	// longest, if not 0, bounds the next step, because a longer one was given up.
	longest int64
}

// next is the limit to refute next. The ceiling is blind if no solution is known.
func (c *climber) next(floor, ceiling int64, blind bool) int64 {
	gap := float64(ceiling) - float64(floor) + 1
	if c.step == 0 {
		c.step = max(gap/firstSteps, 1)
		if blind {
			c.step = max(min(gap, float64(abs(floor)))/firstSteps/firstSteps, 1)
		}
	}
	if c.longest > 0 {
		return min(floor+c.longest-1, ceiling)
	}
	toCeiling := math.Pow(growth, gap/c.step)
	if toCeiling <= lastGrowth || float64(max(c.leaves, 1))*toCeiling <= smallTree || c.step >= gap {
		return ceiling
	}
	return floor + int64(max(c.step, 1)) - 1
}

// note learns from a proof. The step at most doubles, since early trees say little.
func (c *climber) note(limit int64, leaves int) {
	if c.leaves > 0 && limit > c.limit {
		rise := float64(limit - c.limit)
		steps := math.Log(float64(leaves)/float64(c.leaves)) / math.Log(growth)
		c.step = min(rise/max(steps, 0.5), 2*max(c.step, 1))
	}
	c.limit, c.leaves, c.longest = limit, leaves, 0
}

// shorten learns that a step of this length was too long.
func (c *climber) shorten(length int64) {
	c.longest = max(length/3, 1)
	c.step = float64(c.longest)
}
