// Package minconflicts is conflict-driven local search for exact covers, and for covers
// under packing rows.
//
// The search never overfills a row. A step takes a row that is short, places the
// option for it that has the fewest conflicts, and evicts those. Most steps trade one
// option for another, and so move a gap about until it meets the gap that fits it.
package minconflicts

import (
	"math"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/wyrand"
	"hatcheck/solve/internal/search/sparse"
)

const (
	// tenure bounds the steps for which an evicted option stays out.
	tenure = 10
	// workPerOption is about the entries that are visited to count an option's conflicts.
	workPerOption = 4
	// stepsPerGap, times the rows, is the steps between two that may open a new gap.
	stepsPerGap = 8
)

// Suits reports whether the model has no cost, and each row only counts variables:
// at least, at most or exactly so many of them.
func Suits(m *claim.Model) bool {
	for _, row := range m.Rows {
		for _, t := range row.Terms {
			if t.Coef != row.Terms[0].Coef || t.Coef != 1 && t.Coef != -1 {
				return false
			}
		}
	}
	return len(m.Cost) == 0 && sparse.Fits(m)
}

// Tight reports whether no variable serves two rows that ask for at least so many.
// Where one does, some evictions cost nothing and others much, which this search does
// not see.
func Tight(m *claim.Model) bool {
	serves := make([]bool, m.Vars+1)
	for _, row := range m.Rows {
		for _, t := range row.Terms {
			if t.Coef > 0 && !row.Equal {
				if serves[t.Var] {
					return false
				}
				serves[t.Var] = true
			}
		}
	}
	return true
}

// A Cover is the search on a system whose model Suits it.
type Cover struct {
	rows, columns sparse.Matrix
	item          []item
	short         sparse.Set
	placed        []bool
	// barred holds the step until which each option is tabu.
	barred      []int64
	step, moved int64
	random      wyrand.Rand
	victims     []int32
	hopeless    bool
}

// An item is a row, which wants between least and most of its options.
type item struct {
	count, least, most int32
	// holders is the exclusive or of its placed options.
	holders int32
}

// NewCover starts with nothing placed.
func NewCover(system *sparse.System, seed uint64) *Cover {
	c := &Cover{
		rows: system.Rows, columns: system.Rows.Transpose(system.Vars()),
		item: make([]item, len(system.Bound)), short: sparse.NewSet(len(system.Bound)),
		placed: make([]bool, system.Vars()), barred: make([]int64, system.Vars()),
		random: wyrand.Rand(seed), victims: make([]int32, 0, len(system.Bound)),
	}
	for r, bound := range system.Bound {
		line, it := c.rows.Line(int32(r)), item{least: bound, most: math.MaxInt32}
		if len(line) > 0 && line[0].Coef < 0 {
			it = item{most: -bound}
			if system.Equal[r] {
				it.least = it.most
			}
		} else if system.Equal[r] {
			it.most = bound
		}
		c.item[r] = it
		if it.least > 0 {
			c.short.Add(int32(r))
		}
		c.hopeless = c.hopeless || it.most < 0 || int(it.least) > len(line)
		if it.most == 0 {
			for _, e := range line {
				c.barred[e.At] = math.MaxInt64
			}
		}
	}
	return c
}

// Solution gives the options that are placed, if they satisfy every row.
func (c *Cover) Solution() ([]bool, bool) {
	return c.placed, len(c.short.Members) == 0 && !c.hopeless
}

// Run goes on until it has visited about this many entries of the matrix. It returns
// false once it has a solution, or if a row plainly cannot hold.
func (c *Cover) Run(work int) bool {
	for len(c.short.Members) > 0 && !c.hopeless {
		if work <= 0 {
			return true
		}
		c.step++
		line := c.rows.Line(c.short.Pick(&c.random))
		work -= workPerOption * len(line)
		option, conflicts := c.choose(line)
		stalled := c.step-c.moved > int64(tenure+2*len(c.short.Members))
		if option >= 0 && (conflicts <= 1 || stalled || c.rarely()) {
			c.place(option)
			c.moved = c.step
		}
	}
	return false
}

// rarely allows a step that evicts more than it places. Two gaps take about as many
// steps to meet as there are rows, so new ones must open less often than that.
func (c *Cover) rarely() bool { return c.random.Below(stepsPerGap*len(c.item)) == 0 }

// choose draws one of the options with the fewest conflicts, or returns −1. Now and
// then it draws any, so that the walk cannot keep to a cycle.
func (c *Cover) choose(line []sparse.Entry) (option int32, fewest int) {
	if c.rarely() {
		if v := line[c.random.Below(len(line))].At; !c.placed[v] && c.barred[v] <= c.step {
			return v, 0
		}
	}
	option, fewest = -1, math.MaxInt
	ties := 0
	for _, e := range line {
		if c.placed[e.At] || c.barred[e.At] > c.step {
			continue
		}
		switch conflicts := c.conflicts(e.At); {
		case conflicts < fewest:
			option, fewest, ties = e.At, conflicts, 1
		case conflicts == fewest:
			ties++
			if c.random.Below(ties) == 0 {
				option = e.At
			}
		}
	}
	return option, fewest
}

// conflicts counts the options that this one would evict.
func (c *Cover) conflicts(option int32) int {
	victims := c.victims
	for _, e := range c.columns.Line(option) {
		if it := &c.item[e.At]; it.count == it.most && !slices.Contains(victims, it.holders) {
			victims = append(victims, it.holders)
		}
	}
	return len(victims)
}

func (c *Cover) place(option int32) {
	for _, e := range c.columns.Line(option) {
		if it := &c.item[e.At]; it.count == it.most {
			victim := c.holder(e.At)
			c.toggle(victim, -1)
			c.barred[victim] = c.step + 2 + int64(c.random.Below(tenure-1))
		}
	}
	c.toggle(option, 1)
}

// holder draws a placed option of a row that has one.
func (c *Cover) holder(r int32) int32 {
	if c.item[r].count == 1 {
		return c.item[r].holders
	}
	line := c.rows.Line(r)
	for {
		if v := line[c.random.Below(len(line))].At; c.placed[v] {
			return v
		}
	}
}

func (c *Cover) toggle(option, change int32) {
	c.placed[option] = change > 0
	for _, e := range c.columns.Line(option) {
		it := &c.item[e.At]
		was := it.count < it.least
		it.count, it.holders = it.count+change, it.holders^option
		if is := it.count < it.least; is && !was {
			c.short.Add(e.At)
		} else if was && !is {
			c.short.Remove(e.At)
		}
	}
}
