// Package baron builds weighings that prove the weight of one of the coins 1..n. In
// each, light coins stand against heavy ones so tightly that no others would do.
package baron

import (
	"context"
	"math"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

func triangle(k int) int64 { return int64(k) * int64(k+1) / 2 }

// side is the greatest k with triangle(k) ≤ t, and whether they are equal.
func side(t int64) (k int, exact bool) {
	k = int((math.Sqrt(float64(8*t+1)) - 1) / 2) // right far past the limit on n
	return k, triangle(k) == t
}

func run(first, last int) claim.CoinSet { return claim.CoinSet{}.With(first, last) }

func demonstration(coin int, weighings ...claim.Weighing) claim.Demonstration {
	return claim.Demonstration{Coin: coin, Weighings: append([]claim.Weighing{}, weighings...), Multipliers: slices.Repeat([]int{1}, len(weighings))}
}

// InOne finds a demonstration of at most one weighing, if there is one: the lightest
// coins against coin n, or against the heaviest with one coin left aside.
func InOne(n int) (claim.Demonstration, bool) {
	if n == 1 {
		return demonstration(1), true
	}
	if k, _ := side(int64(n)); int64(n)-triangle(k) <= 1 {
		return demonstration(n, claim.Weighing{Left: run(1, k), Right: run(n, n)}), true
	}
	k := int(math.Sqrt(float64(triangle(n))))
	return demonstration(k, claim.Weighing{Left: run(1, k-1), Right: run(k+1, n)}), triangle(n)-int64(k)*int64(k) <= 1
}

// InThree writes n ≥ 4 as a sum of three triangular numbers, as Gauss showed possible, and
// climbs to coin n in a step for each.
func InThree(n int) claim.Demonstration {
	largest, _ := side(int64(n))
	for a := largest; ; a-- {
		rest := int64(n) - triangle(a)
		for b, _ := side(rest); 2*triangle(b) >= rest && b >= 0; b-- {
			c, exact := side(rest - triangle(b))
			if !exact || b > a {
				continue
			}
			var weighings []claim.Weighing
			reached := 0
			for _, k := range slices.DeleteFunc([]int{a, b, c}, func(k int) bool { return k == 0 }) {
				next := reached + int(triangle(k))
				weighings = append(weighings, claim.Weighing{Left: run(1, k).With(max(reached, 1), reached), Right: run(next, next)})
				reached = next
			}
			return demonstration(n, weighings...)
		}
	}
}

// InTwo looks for two weighings whose sum counts the coins 2, 1, 0, −1 and −2 times, in
// five runs from light to heavy. No order of the weights makes that sum less, so if the
// outcomes allow it to be no greater, a run of one coin is proved.
func InTwo(ctx context.Context, n int) (claim.Demonstration, bool) {
	// The runs end at a ≤ b ≤ c ≤ d ≤ n, and the sum is T(a)+T(b)+T(c)+T(d) − 2T(n).
	for d := n - 1; d > 0; d-- {
		for c := d; c >= 0 && scheduler.Yield(ctx) == nil; c-- {
			for _, tilts := range [][2]int64{{0, 0}, {0, -1}, {-1, 0}, {-1, -1}} {
				rest := 2*triangle(n) - triangle(d) - triangle(c) + tilts[0] + tilts[1]
				for a := 0; a <= c && 2*triangle(a) <= rest; a++ {
					if b, exact := side(rest - triangle(a)); exact && b <= c {
						if shown, ok := split([6]int{0, a, b, c, d, n}, tilts[0]); ok {
							return shown, true
						}
					}
				}
			}
		}
	}
	return claim.Demonstration{}, false
}

// split deals the five runs out to two weighings, greedily, so that left pan − right pan
// is tilt in the first.
func split(ends [6]int, tilt int64) (claim.Demonstration, bool) {
	n, proved := ends[5], 0
	times, first := make([]int8, n+1), make([]int8, n+1)
	for i := range 5 {
		if ends[i+1] == ends[i]+1 {
			proved = ends[i+1]
		}
		for coin := ends[i] + 1; coin <= ends[i+1]; coin++ {
			times[coin], first[coin] = int8(2-i), int8(2-i)/2
			tilt -= int64(first[coin]) * int64(coin)
		}
	}
	for coin := ends[4]; coin > ends[1]; coin-- {
		if weight := int64(coin); tilt >= weight && times[coin] >= 0 {
			first[coin], tilt = 1, tilt-weight
		} else if tilt <= -weight && times[coin] <= 0 {
			first[coin], tilt = -1, tilt+weight
		}
	}
	if proved == 0 || tilt != 0 {
		return claim.Demonstration{}, false
	}
	var weighings [2]claim.Weighing
	for coin := 1; coin <= n; coin++ {
		for i, pan := range []int8{first[coin], times[coin] - first[coin]} {
			if w := &weighings[i]; pan > 0 {
				w.Left = w.Left.With(coin, coin)
			} else if pan < 0 {
				w.Right = w.Right.With(coin, coin)
			}
		}
	}
	return demonstration(proved, weighings[:]...), true
}
