package certify

import (
	"cmp"
	"context"
	"math/bits"
	"runtime"
	"sync"

	"hatcheck/claim"
)

// A tally counts the neighbours in a set of 64 consecutive vertices at once:
// plane j holds bit j of each count.
type tally [6]uint64

// lowHalf[i] marks the vertices of a block whose bit i is 0.
var lowHalf = [6]uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff}

func countNeighbours(s claim.VertexSet, block int) tally {
	var t0, t1, t2, t3, t4, t5 uint64
	own := s.Bits[block]
	for i := range s.N {
		var carry uint64
		if i < 6 {
			carry = own&lowHalf[i]<<(1<<i) | own>>(1<<i)&lowHalf[i]
		} else {
			carry = s.Bits[block^1<<(i-6)]
		}
		t0, carry = t0^carry, t0&carry
		t1, carry = t1^carry, t1&carry
		t2, carry = t2^carry, t2&carry
		t3, carry = t3^carry, t3&carry
		t4, t5 = t4^carry, t5|t4&carry
	}
	return tally{t0, t1, t2, t3, t4, t5}
}

// below marks the vertices whose count is less than k.
func (t *tally) below(k int) (marked uint64) {
	if k >= 1<<len(t) {
		return ^uint64(0)
	}
	for j, plane := range t {
		if k>>j&1 == 1 {
			marked |= ^plane
		} else {
			marked &^= plane
		}
	}
	return marked
}

// other marks the vertices whose count is not k.
func (t *tally) other(k int) uint64 { return t.below(k) | ^t.below(k+1) }

// firstBlock marks those of the first 64 vertices that the n-cube has.
func firstBlock(n int) uint64 { return ^uint64(0) >> (64 - 1<<min(n, 6)) }

func liesIn(s claim.VertexSet, n int) error {
	if s.N != n || n > claim.MaxListedDimension || len(s.Bits) != 1<<max(n-6, 0) {
		return reject("the set does not lie in the %d-cube", n)
	}
	if s.Bits[0]&^firstBlock(n) != 0 {
		return reject("the set has a member outside the %d-cube", n)
	}
	return nil
}

// checkNeighbours visits every vertex of the set's cube, on all cores. wrong marks the
// vertices of a block that break the definition, and blame words the first of all.
func checkNeighbours(ctx context.Context, s claim.VertexSet, wrong func(members uint64, counts tally) uint64, blame func(v claim.Vertex, count int) error) error {
	cube := firstBlock(s.N)
	scan := func(from, to int) error {
		for block := from; block < to; block++ {
			if block%4096 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			counts := countNeighbours(s, block)
			if marked := wrong(s.Bits[block], counts) & cube; marked != 0 {
				at, count := bits.TrailingZeros64(marked), 0
				for j, plane := range counts {
					count |= int(plane>>at&1) << j
				}
				return blame(claim.Vertex(block)*64+claim.Vertex(at), count)
			}
		}
		return nil
	}
	faults := make([]error, min(runtime.GOMAXPROCS(0), 1+len(s.Bits)/4096))
	var workers sync.WaitGroup
	for i := range faults {
		workers.Go(func() { faults[i] = scan(i*len(s.Bits)/len(faults), (i+1)*len(s.Bits)/len(faults)) })
	}
	workers.Wait()
	return cmp.Or(faults...)
}
