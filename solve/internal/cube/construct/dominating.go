package construct

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"hatcheck/claim"
)

// WholeCube is the one k-dominating set of the n-cube when k > n.
func WholeCube(n int) claim.Recipe {
	return padTo(listed(claim.VertexSet{N: 1, Bits: []uint64{0b11}}), n)
}

// Dominating gives the smallest cell with d1 ≥ k that an allowed route reaches in the
// n-cube, and its size; or a nil size. Such a cell is k-dominating.
func Dominating(ctx context.Context, n, k int, allowed func(Route) bool) (best Route, size *big.Int) {
	for t := 1; t <= n; t += 2 {
		g := (k + t - 1) / t
		for s := bits.Len(uint(n/g+t)) - 1; 1<<s > t && g*t <= n; s-- {
			share := new(big.Int).Lsh(big.NewInt(int64(t)), uint(n-s))
			if size != nil && share.Cmp(size) >= 0 {
				break
			}
			routes := Partitions(ctx, claim.Partition{N: n, D1: g * t, D2: g * (1<<s - t)})
			if i := slices.IndexFunc(routes, allowed); i >= 0 {
				best, size = routes[i], share
			}
		}
	}
	return best, size
}

// A Lift makes a dominating set of a large cube out of one of a small cube. Doubling
// takes a k-dominating set of the m-cube to one of half the density in the (2m + k)-cube,
// and multiplying by g keeps the density and takes k to g·k.
type Lift struct {
	Base            claim.Dominate
	doublings, g, n int
}

// BestLift gives the most promising lift from a cube small enough to search, and the size
// that it would reach if the base met the sphere bound; or a nil size.
func BestLift(n, k int) (best Lift, size *big.Int) {
	for g := 1; g <= k && n > MaxSearchedBase; g++ {
		l := Lift{Base: claim.Dominate{N: n / g, K: (k + g - 1) / g}, g: g, n: n}
		for ; l.Base.N > MaxSearchedBase; l.doublings++ {
			l.Base.N = (l.Base.N - l.Base.K) / 2
		}
		if l.Base.K >= l.Base.N {
			continue
		}
		least := SphereBound(l.Base.N, l.Base.K)
		least.Lsh(least, uint(n-l.Base.N-l.doublings))
		if size == nil || least.Cmp(size) < 0 {
			best, size = l, least
		}
	}
	return best, size
}

// Apply lifts a dominating set of the base.
func (l Lift) Apply(set claim.VertexSet) claim.Recipe {
	recipe := listed(set)
	for range l.doublings {
		recipe = double(recipe, l.Base.K)
	}
	return padTo(multiply(recipe, l.g), l.n)
}

// SphereBound is k·2^n/(n + k), rounded up.
func SphereBound(n, k int) *big.Int {
	bound := new(big.Int).Lsh(big.NewInt(int64(k)), uint(n))
	bound.Add(bound, big.NewInt(int64(n+k-1)))
	return bound.Quo(bound, big.NewInt(int64(n+k)))
}
