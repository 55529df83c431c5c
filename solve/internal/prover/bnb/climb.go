package bnb

import (
	"errors"
	"math"

	"hatcheck/claim"
)

// never is a count that no search reaches.
const never = math.MaxInt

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
	// A dive has at least leastDive leaves. Those that find nothing get a divePart of the nodes.
	leastDive, divePart = 64, 8
)

// climb refutes one limit after another, each by a complete proof.
func (s *search) climb() error {
	_, most := claim.Range(s.system.model.Cost)
	var c climber
	for {
		floor, ceiling := s.ledger.Open()
		if floor > ceiling || s.ctx.Err() != nil {
			return s.ctx.Err()
		}
		if changed, err := s.addFaceCuts(); err != nil {
			return err
		} else if changed {
			c = climber{} // the trees so far say nothing of those to come
		}
		limit := c.next(floor, ceiling, ceiling == most)
		if limit < ceiling && s.digits == nil {
			if settled, err := s.dive(ceiling); settled || err != nil {
				return err
			}
		}
		budget := never
		if limit > floor {
			budget = c.budget()
		}
		tree, err := s.prove(min(limit, s.lowestCeiling()), budget)
		switch {
		case errors.Is(err, errAbandoned) && tree.Leaves >= budget:
			c.overreached(floor, s.limit)
		case errors.Is(err, errAbandoned):
		case err != nil || s.limit >= most:
			return err
		default:
			c.note(s.limit, tree.Leaves)
		}
	}
}

// dive begins the proof for the ceiling, whose first leaves tend to be better solutions. It does
// nothing if dives have had their part of the nodes.
func (s *search) dive(ceiling int64) (settled bool, err error) {
	budget := (s.nodes-s.wastedNodes)/divePart - s.wastedNodes
	if s.wastedNodes > 0 && budget < leastDive {
		return false, nil
	}
	before := s.nodes
	if _, err := s.prove(ceiling, max(budget, leastDive)); !errors.Is(err, errAbandoned) {
		return true, err
	}
	if s.limit == ceiling {
		s.wastedNodes += s.nodes - before
	}
	return false, nil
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
	// tooFar is a limit that was given up after tooFarAfter leaves, if that is not 0.
	tooFar      int64
	tooFarAfter int
}

// budget bounds the leaves of a step that is longer than 1.
func (c *climber) budget() int { return max(smallTree, overreach*c.leaves) }

// next is the limit to refute next. The ceiling is blind if no solution is known.
func (c *climber) next(floor, ceiling int64, blind bool) int64 {
	gap := float64(ceiling) - float64(floor) + 1
	if c.step == 0 {
		c.step = max(gap/firstSteps, 1)
		if blind {
			c.step = max(min(gap, float64(abs(floor)))/firstSteps/firstSteps, 1)
		}
	}
	limit, toCeiling := ceiling, math.Pow(growth, gap/c.step)
	if toCeiling > lastGrowth && float64(max(c.leaves, 1))*toCeiling > smallTree {
		limit = floor + int64(max(c.step, 1)) - 1
	}
	if limit >= c.tooFar && c.budget() < growth*c.tooFarAfter {
		return floor + max((c.tooFar-floor)/2-1, 0)
	}
	return limit
}

// note learns from a proof. The step at most doubles, since early trees say little.
func (c *climber) note(limit int64, leaves int) {
	if c.leaves > 0 && limit > c.limit {
		rise := float64(limit - c.limit)
		steps := math.Log(float64(leaves)/float64(c.leaves)) / math.Log(growth)
		c.step = min(rise/max(steps, 0.5), 2*max(c.step, 1))
	}
	c.limit, c.leaves = limit, leaves
	if limit >= c.tooFar {
		c.tooFarAfter = 0
	}
}

// overreached learns that the step from the floor to this limit used up its budget.
func (c *climber) overreached(floor, limit int64) {
	c.tooFar, c.tooFarAfter = limit, c.budget()
	c.step = max(min(c.step, float64(limit-floor)/2), 1)
}
