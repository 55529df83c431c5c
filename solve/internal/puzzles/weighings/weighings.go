// Package weighings searches for strategies that prove coins genuine. It works on the sizes
// of piles, and numbers the coins only when it writes a strategy out.
//
// Coins that every weighing so far has treated alike form a pile, and a weighing cuts each
// pile in three. Exact solves two weighings by branch and bound on the sizes of the cuts.
// Climb looks for good strategies of three by local search.
package weighings

import (
	"cmp"
	"math"

	"hatcheck/claim"
)

// A state is what the outcomes so far have shown.
type state struct {
	sizes []int
	// spreads hold each way in which the fakes can lie in the piles, one after another.
	spreads []uint8
}

// A cut is a weighing: at 3i, 3i+1 and 3i+2, how many coins of pile i go on the left pan,
// on the right pan and aside. These are the piles of the next state.
type cut []int

// A plan is a cut and, unless it is the last, a plan for each outcome that can happen.
type plan struct {
	cut  cut
	next [3]*plan
	// genuine is how many coins it always proves.
	genuine int
}

// always is the worth of an outcome that cannot happen.
const always = math.MaxInt

func start(q claim.Coins) state { return state{[]int{q.N}, []uint8{uint8(q.Fakes)}} }

// refine visits each way to spread the fakes over the cut's piles, with the outcome (an
// index of claim.WeighingTree.Next) and a bit for each pile that holds a fake. It counts
// its steps.
func (s state) refine(c cut, visit func(outcome int, holding uint32, spread []uint8)) (steps int) {
	var coarse []uint8
	var buffer [27]uint8
	fine := buffer[:len(c)]
	var deal func(pile, tilt int, holding uint32)
	deal = func(pile, tilt int, holding uint32) {
		for steps++; pile < len(coarse) && coarse[pile] == 0; {
			pile++
		}
		if pile == len(coarse) {
			visit(1-cmp.Compare(tilt, 0), holding, fine)
			return
		}
		fakes, p := int(coarse[pile]), 3*pile
		for left := range min(fakes, c[p]) + 1 {
			for right := max(0, fakes-left-c[p+2]); right <= min(fakes-left, c[p+1]); right++ {
				aside := fakes - left - right
				fine[p], fine[p+1], fine[p+2] = uint8(left), uint8(right), uint8(aside)
				deal(pile+1, tilt+left-right, holding|uint32(min(left, 1)|min(right, 1)<<1|min(aside, 1)<<2)<<p)
			}
		}
		clear(fine[p : p+3])
	}
	for rest := s.spreads; len(rest) > 0; rest = rest[len(s.sizes):] {
		coarse = rest[:len(s.sizes)]
		deal(0, 0, 0)
	}
	return steps
}

// after gives the state that follows each outcome.
func (s state) after(c cut) (next [3]state) {
	next = [3]state{{sizes: c}, {sizes: c}, {sizes: c}}
	s.refine(c, func(outcome int, _ uint32, spread []uint8) {
		next[outcome].spreads = append(next[outcome].spreads, spread...)
	})
	return next
}

// possible marks, among suspects, an outcome that can happen.
const possible = 1 << 31

// suspects has, for each outcome, a bit for each pile of the cut that can hold a fake.
func (s state) suspects(c cut) (piles [3]uint32, steps int) {
	steps = s.refine(c, func(outcome int, holding uint32, _ []uint8) { piles[outcome] |= holding | possible })
	return piles, steps
}

// cleared bounds the coins that a last weighing between two cuts always proves, given the
// suspects of the lesser. For a single cut it is exact.
func (s state) cleared(suspects [3]uint32, least, most cut) int {
	fewest := always
	for _, suspect := range suspects {
		sum := 0
		for i, size := range s.sizes {
			clean := 0
			for p := 3 * i; p < 3*i+3; p++ {
				held := int(suspect >> p & 1)
				size, clean = size-held*least[p], clean+(1-held)*most[p]
			}
			sum += min(size, clean)
		}
		if suspect != 0 {
			fewest = min(fewest, sum)
		}
	}
	return fewest
}

// pans counts the coins on each.
func (c cut) pans() (left, right int) {
	for p := 0; p < len(c); p += 3 {
		left, right = left+c[p], right+c[p+1]
	}
	return left, right
}

// tree numbers the coins, so that every pile is a run. With no plan it names those of
// the piles that no spread touches.
func (s state) tree(p *plan) *claim.WeighingTree {
	if len(s.spreads) == 0 {
		return nil
	}
	t, first := new(claim.WeighingTree), 1
	if p == nil {
		touched := make([]bool, len(s.sizes))
		for i, fakes := range s.spreads {
			touched[i%len(touched)] = touched[i%len(touched)] || fakes > 0
		}
		for i, size := range s.sizes {
			first += size
			if !touched[i] {
				t.Genuine = t.Genuine.With(first-size, first-1)
			}
		}
		return t
	}
	for i, size := range p.cut {
		first += size
		switch i % 3 {
		case 0:
			t.Left = t.Left.With(first-size, first-1)
		case 1:
			t.Right = t.Right.With(first-size, first-1)
		}
	}
	next := s.after(p.cut)
	if !t.Weighs() {
		return next[1].tree(p.next[1])
	}
	t.LeftHeavy, t.Balanced, t.RightHeavy = next[0].tree(p.next[0]), next[1].tree(p.next[1]), next[2].tree(p.next[2])
	return t
}

// opening is the plan that weighs pan coins against as many, and treats a heavy right pan
// as the mirror image of a heavy left one.
func opening(n, pan int, heavy, balanced *plan) *plan {
	return &plan{cut{pan, pan, n - 2*pan}, [3]*plan{heavy, balanced, heavy.mirror(1)}, min(heavy.genuine, balanced.genuine)}
}

// mirror exchanges the first two piles of the first weighing, each of which has since
// been cut into the given number.
func (p *plan) mirror(piles int) *plan {
	if p == nil || p.cut == nil {
		return nil
	}
	width := 3 * piles
	image := &plan{cut: append(append(append(cut{}, p.cut[width:2*width]...), p.cut[:width]...), p.cut[2*width:]...)}
	for i, next := range p.next {
		image.next[i] = next.mirror(width)
	}
	return image
}
