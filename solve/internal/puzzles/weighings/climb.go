package weighings

import (
	"context"
	"math/rand/v2"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

const (
	// climbSteps is the budget of Climb, in steps of refine, and stepsPerCut is what judging
	// a cut costs besides. roundsPerCoin ends a small question sooner.
	climbSteps, stepsPerCut, roundsPerCoin = 300_000_000, 40, 20
	// Every other round tries a first weighing within panSpread coins of the best one.
	panSpread = 3
	// The changes that are tried on a last weighing, and on the one before it. Each of the
	// latter costs three searches for a last weighing.
	lastTries, middleTries = 150, 20
	// A change makes up to maxMoves, and looks for a pile with coins at most maxLooks times.
	maxMoves, maxLooks = 3, 100
)

// A climber improves plans by random changes.
type climber struct {
	ctx    context.Context
	random *rand.Rand
	steps  int
}

// Climb offers strategies of three weighings, each better than the last and than the
// given number of coins, until its budget is spent. It proves nothing.
func Climb(ctx context.Context, q claim.Coins, beat int, seed uint64, offer func(claim.WeighingTree) error) error {
	c, root := &climber{ctx: ctx, random: rand.New(rand.NewPCG(seed, 0))}, start(q)
	// Each first weighing keeps its best continuations, and the weaker is worked on.
	held := make([][2]*plan, q.N/2+1)
	worth := func(pan int) int {
		if held[pan][1] == nil {
			return -1
		}
		return min(held[pan][0].genuine, held[pan][1].genuine)
	}
	order, best := coarseToFine(q.N/2), 1
	for round := 0; len(order) > 0 && round < roundsPerCoin*q.N && !c.spent(); round++ {
		pan := min(max(best+c.random.IntN(2*panSpread+1)-panSpread, 1), q.N/2)
		if round%2 == 0 {
			pan = order[round/2%len(order)]
		}
		for i, s := range root.after(cut{pan, pan, q.N - 2*pan}) {
			if i < 2 && (held[pan][i] == nil || held[pan][i].genuine <= beat) {
				held[pan][i] = c.improve(s, held[pan][i], 2, beat+1)
			}
		}
		if worth(pan) >= worth(best) {
			best = pan
		}
		if worth(pan) > beat {
			if err := offer(*root.tree(opening(q.N, pan, held[pan][0], held[pan][1]))); err != nil {
				return err
			}
			beat = worth(pan)
		}
	}
	return ctx.Err()
}

func (c *climber) spent() bool { return c.steps > climbSteps || scheduler.Yield(c.ctx) != nil }

// improve changes the first cut of a plan, or of doing nothing, until it proves enough.
func (c *climber) improve(s state, p *plan, weighings, enough int) *plan {
	if p == nil {
		idle := make(cut, 3*len(s.sizes))
		for i, size := range s.sizes {
			idle[3*i+2] = size
		}
		p = c.judge(s, idle, weighings, 0, enough)
	}
	for tries := [3]int{1: lastTries, 2: middleTries}[weighings]; tries > 0 && p.genuine < enough && !c.spent(); tries-- {
		if next := c.judge(s, c.change(p.cut), weighings, p.genuine, enough); next.genuine >= p.genuine {
			p = next
		}
	}
	return p
}

// judge completes a cut to a plan. It gives up on one that proves less than the floor.
func (c *climber) judge(s state, first cut, weighings, floor, enough int) *plan {
	p := &plan{cut: first, genuine: always}
	if weighings == 1 {
		suspects, steps := s.suspects(first)
		c.steps += steps + stepsPerCut
		p.genuine = s.cleared(suspects, first, first)
		return p
	}
	for i, next := range s.after(first) {
		c.steps += len(next.spreads)
		if p.genuine >= floor {
			p.next[i] = c.improve(next, nil, weighings-1, min(enough, p.genuine))
			p.genuine = min(p.genuine, p.next[i].genuine)
		}
	}
	return p
}

// change moves some coins of a pile, and then those of others until the pans are even.
// It favours whole piles and halves, since a pile that is cut is seldom cleared.
func (c *climber) change(old cut) cut {
	next := slices.Clone(old)
	move := func(from, to, coins int) { next[from], next[to] = next[from]-coins, next[to]+coins }
	for moves, tries := 1+c.random.IntN(maxMoves), 0; moves > 0 && tries < maxLooks; tries++ {
		if from := c.random.IntN(len(next)); next[from] > 0 {
			all := next[from]
			to := from/3*3 + (from+1+c.random.IntN(2))%3 // another place for the same pile
			amounts := [...]int{all, all, all / 2, 1, 1 + c.random.IntN(all)}
			move(from, to, amounts[c.random.IntN(len(amounts))])
			moves--
		}
	}
	for {
		left, right := next.pans()
		if left == right {
			return next
		}
		pile, full, gap := 3*c.random.IntN(len(next)/3), 0, left-right
		if gap < 0 {
			full, gap = 1, -gap
		}
		switch c.random.IntN(3) {
		case 0:
			move(pile+full, pile+2, min(gap, next[pile+full]))
		case 1:
			move(pile+2, pile+1-full, min(gap, next[pile+2]))
		default:
			move(pile+full, pile+1-full, min(gap/2, next[pile+full]))
		}
	}
}
