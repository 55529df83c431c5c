package minconflicts

import (
	"context"
	"math/bits"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
	"hatcheck/internal/wyrand"
)

const (
	// looks is how many free seats a couple tries before it evicts another.
	looks = 16
	// batch is the number of steps between two calls of scheduler.Yield.
	batch = 1 << 12
	// One step in shuffleOneIn takes a random waiting couple, so that the top one cannot block the rest.
	shuffleOneIn = 64
	// Of so many evictions, all but pathBreaks follow an alternating path, if there is one.
	evictions, pathBreaks = 1024, 64
	// A move that may evict two is allowed once in about evictions·p/seatsPerJump steps, since
	// the gaps that it opens take some p steps to close.
	seatsPerJump = 64
)

// A Table is the search for couples with its options left implicit: an option is a
// free seat and a difference that waits. It takes a few words for each seat.
type Table struct {
	p          int32
	difference []int32
	// first is the seat x of each couple that is seated.
	first []int32
	// waiting is a stack of the couples that are not.
	waiting []int32
	// occupant holds the couple in a taken seat, and for a free one its index in free.
	occupant []int32
	free     []int32
	// vacant has a bit for each free seat, and fits the cache where occupant does not.
	vacant []uint64
	// left is the seat from which the top of waiting was just evicted, or −1, and freed
	// is the seat that its partner gave up.
	left, freed int32
	random      wyrand.Rand
}

// NewTable starts with everyone standing. No difference may be zero modulo p.
func NewTable(p int, differences []int, seed uint64) *Table {
	n := len(differences)
	t := &Table{
		p: int32(p), difference: make([]int32, n), first: make([]int32, n), waiting: make([]int32, n),
		occupant: make([]int32, p), free: make([]int32, 0, p), vacant: make([]uint64, p/64+1),
		left: -1, random: wyrand.Rand(seed),
	}
	for i, d := range differences {
		t.difference[i] = int32((d%p + p) % p)
		j := t.random.Below(i + 1)
		t.waiting[i] = t.waiting[j]
		t.waiting[j] = int32(i)
	}
	for seat := range t.p {
		t.vacate(seat)
	}
	return t
}

// Patience is many times the steps that random differences take, which is of the order of p·log p.
func (t *Table) Patience() int64 { return 8 * int64(t.p) * int64(bits.Len32(uint32(t.p))) }

// Seat goes on for at most this many steps. It returns nil if a couple still stands.
func (t *Table) Seat(ctx context.Context, steps int64) (claim.Selection, error) {
	if 2*len(t.difference) > int(t.p) {
		return nil, nil
	}
	for ; len(t.waiting) > 0; steps -= batch {
		if err := scheduler.Yield(ctx); err != nil || steps <= 0 {
			return nil, err
		}
		t.run(int(min(steps, batch)))
	}
	selection := make(claim.Selection, len(t.first))
	for i, x := range t.first {
		selection[i] = [2]int{int(x), int(t.plus(x, t.difference[i]))}
	}
	return selection, nil
}

func (t *Table) run(steps int) {
	for ; steps > 0 && len(t.waiting) > 0; steps-- {
		t.step()
	}
}

// step seats one couple, and evicts others if it must.
func (t *Table) step() {
	top := len(t.waiting) - 1
	if top > 0 && t.random.Below(shuffleOneIn) == 0 {
		other := t.random.Below(top)
		t.waiting[top], t.waiting[other], t.left = t.waiting[other], t.waiting[top], -1
	}
	couple := t.waiting[top]
	t.waiting = t.waiting[:top]
	d, at := t.difference[couple], t.random.Below(len(t.free))
	for range min(looks, len(t.free)) {
		seat := t.free[at]
		if t.isVacant(t.plus(seat, d)) {
			t.place(couple, seat)
			return
		}
		at++
		if at == len(t.free) {
			at = 0
		}
	}
	seat := t.free[at]
	x := seat
	switch draw := t.random.Below(evictions); {
	case draw == 0 && t.random.Below(1+int(t.p)/seatsPerJump) == 0:
		x = int32(t.random.Below(int(t.p))) // the rare move that may evict two
	case t.left >= 0 && draw >= pathBreaks:
		// Going on from the freed seat, and never back, follows an alternating path.
		x = t.freed
		if t.plus(x, d) == t.left {
			x = t.plus(x, t.p-d)
		}
	case draw&1 == 0:
		x = t.plus(seat, t.p-d)
	}
	t.place(couple, x)
}

// place seats a couple at x and x+d, whoever is there.
func (t *Table) place(couple, x int32) {
	t.left = -1
	for _, seat := range [2]int32{x, t.plus(x, t.difference[couple])} {
		if t.isVacant(seat) {
			t.take(seat)
		} else {
			t.evict(seat)
		}
		t.occupant[seat] = couple
	}
	t.first[couple] = x
	if t.left >= 0 && !t.isVacant(t.freed) {
		t.left = -1
	}
}

// evict makes the couple in this seat stand, and frees its other seat.
func (t *Table) evict(seat int32) {
	couple := t.occupant[seat]
	other := t.first[couple]
	if other == seat {
		other = t.plus(seat, t.difference[couple])
	}
	t.vacate(other)
	t.waiting = append(t.waiting, couple)
	t.left = seat
	t.freed = other
}

func (t *Table) vacate(seat int32) {
	t.vacant[seat>>6] |= 1 << (seat & 63)
	t.occupant[seat] = int32(len(t.free))
	t.free = append(t.free, seat)
}

func (t *Table) take(seat int32) {
	t.vacant[seat>>6] &^= 1 << (seat & 63)
	end, at := len(t.free)-1, t.occupant[seat]
	last := t.free[end]
	t.free[at], t.occupant[last], t.free = last, at, t.free[:end]
}

func (t *Table) isVacant(seat int32) bool { return t.vacant[seat>>6]>>(seat&63)&1 != 0 }

func (t *Table) plus(x, d int32) int32 {
	sum := x + d - t.p
	return sum + t.p&(sum>>31)
}
