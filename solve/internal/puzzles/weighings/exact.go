package weighings

import (
	"context"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

// Exact offers better and better strategies of at most two weighings. Unless it returns
// an error, the last is the best.
func Exact(ctx context.Context, q claim.Coins, offer func(claim.WeighingTree) error) error {
	root := start(q)
	if err := offer(*root.tree(nil)); err != nil || q.Weighings == 0 || q.Fakes == 0 {
		return err
	}
	best, known := 0, [2]map[[9]uint8][3]uint32{{}, {}}
	for _, pan := range coarseToFine(q.N / 2) {
		states := root.after(cut{pan, pan, q.N - 2*pan})
		// Strides double while they succeed, so that a large optimum is not climbed coin by coin.
		for stride := 1; stride > 0; {
			var last [2]*plan
			for i := range last {
				search := boxSearch{ctx, states[i], q.Fakes, best + stride - 1, known[i]}
				last[i] = search.all(q.Weighings > 1)
				if last[i] == nil {
					break
				}
			}
			if err := scheduler.Yield(ctx); err != nil {
				return err
			}
			if last[1] == nil {
				stride /= 2
				continue
			}
			p := opening(q.N, pan, last[0], last[1])
			if err := offer(*root.tree(p)); err != nil {
				return err
			}
			best, stride = p.genuine, 2*stride
		}
	}
	return nil
}

// coarseToFine orders 1..n so that a good value comes early, and prunes the rest.
func coarseToFine(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i + 1
	}
	slices.SortStableFunc(order, func(a, b int) int { return b&-b - a&-a }) // by the power of 2 that divides it
	return order
}

// maxKnown bounds the memory of the cuts whose suspects are remembered.
const maxKnown = 1 << 20

// A boxSearch looks for a last weighing of three piles that beats a number of coins, by
// branch and bound on ranges of the cut.
type boxSearch struct {
	ctx context.Context
	state
	fakes, beat int
	// known holds the suspects of cuts, to which no more than fakes coins of a pile matter.
	known map[[9]uint8][3]uint32
}

func (b boxSearch) all(mayWeigh bool) *plan {
	var idle, most [9]int
	for p := range most {
		most[p], idle[p] = b.sizes[p/3], b.sizes[p/3]*(p%3/2)
	}
	if p := b.within(idle, idle); p != nil || !mayWeigh {
		return p
	}
	return b.within([9]int{}, most)
}

func (b boxSearch) within(least, most [9]int) *plan {
	var key [9]uint8
	for i, size := range b.sizes {
		lo, hi := least[3*i:3*i+3], most[3*i:3*i+3]
		spare, excess := size-lo[0]-lo[1]-lo[2], hi[0]+hi[1]+hi[2]-size
		if spare < 0 || excess < 0 {
			return nil
		}
		for j := range 3 {
			lo[j], hi[j] = max(lo[j], hi[j]-excess), min(hi[j], lo[j]+spare)
			key[3*i+j] = uint8(min(lo[j], b.fakes))
		}
	}
	leastLeft, leastRight := cut(least[:]).pans()
	mostLeft, mostRight := cut(most[:]).pans()
	if leastLeft > mostRight || leastRight > mostLeft || b.ctx.Err() != nil {
		return nil
	}
	suspects, seen := b.known[key]
	if !seen {
		if len(b.known) > maxKnown {
			clear(b.known)
		}
		suspects, _ = b.suspects(slices.Clone(least[:]))
		b.known[key] = suspects
	}
	genuine := b.cleared(suspects, least[:], most[:])
	if genuine <= b.beat {
		return nil
	}
	if least == most {
		return &plan{cut: slices.Clone(least[:]), genuine: genuine}
	}
	// Empty or not decides most. The size of a pile that is never suspect hardly matters.
	pile, ever := 0, suspects[0]|suspects[1]|suspects[2]
	rank := func(p int) []int {
		width := most[p] - least[p]
		return []int{min(width, 1), 1 - min(least[p], 1), int(ever >> p & 1), width}
	}
	for p := range least {
		if slices.Compare(rank(p), rank(pile)) > 0 {
			pile = p
		}
	}
	low, high := most, least
	low[pile] = 0
	if least[pile] > 0 {
		low[pile] = (least[pile] + most[pile]) / 2
	}
	high[pile] = low[pile] + 1
	if p := b.within(least, low); p != nil {
		return p
	}
	return b.within(high, most)
}
