package construct

import (
	"math/big"
	"testing"

	"hatcheck/certify"
	"hatcheck/claim"
)

// checkBothWays certifies a recipe and, where that is quick, the set that it expands to.
func checkBothWays(t *testing.T, q claim.Question, r claim.Recipe, size *big.Int) claim.Evidence {
	t.Helper()
	c := &claim.Certificate{Question: q, Answer: claim.Yes, Upper: size, Witness: r}
	evidence, err := certify.Verify(t.Context(), c)
	if err == nil && r.Dimension() <= 20 {
		if c.Witness, err = certify.Expand(t.Context(), r); err == nil {
			_, err = certify.Verify(t.Context(), c)
		}
	}
	if err != nil {
		t.Fatalf("%v: %v", q, err)
	}
	return evidence
}

func TestEveryRouteWithoutASearch(t *testing.T) {
	built := 0
	check := func(q claim.Partition) {
		for _, route := range Partitions(t.Context(), q) {
			if route.Effort != 0 {
				continue
			}
			recipe, err := route.Build(t.Context(), nil)
			if err != nil {
				t.Fatal(err)
			}
			if evidence := checkBothWays(t, q, recipe, nil); evidence != claim.ByWitness && !route.Lemma {
				t.Errorf("%v by %s has the evidence %s", q, route.Name, evidence)
			}
			built++
		}
	}
	for n := 1; n <= 18; n++ {
		for d := range n * n {
			check(claim.Partition{N: n, D1: 1 + d/n, D2: 1 + d%n})
		}
	}
	for _, q := range []claim.Partition{{N: 28, D1: 5, D2: 27}, {N: 59, D1: 5, D2: 59}, {N: 120, D1: 118, D2: 10}, {N: 61, D1: 17, D2: 47}, {N: 2045, D1: 3, D2: 2045}} {
		check(q)
	}
	if built < 300 {
		t.Errorf("only %d routes were built", built)
	}
}

// The repaired step must not reach what the printed Theorem 8 would.
func TestLeastDimensions(t *testing.T) {
	for _, want := range []claim.Partition{
		{N: 6, D1: 3, D2: 5}, {N: 13, D1: 3, D2: 13}, {N: 13, D1: 5, D2: 11}, {N: 14, D1: 7, D2: 9},
		{N: 28, D1: 5, D2: 27}, {N: 59, D1: 5, D2: 59}, {N: 60, D1: 7, D2: 57}, {N: 505, D1: 7, D2: 505},
	} {
		least := 1 << 20
		for _, route := range coprime(t.Context(), want.D1, want.D2) {
			if route.Effort == 0 {
				least = min(least, route.dimension)
			}
		}
		if least != want.N {
			t.Errorf("%v: the least dimension is %d", want, least)
		}
	}
}

func TestDominatingSets(t *testing.T) {
	noSearch := func(route Route) bool { return route.Effort == 0 }
	for n := 1; n <= 16; n++ {
		checkBothWays(t, claim.Dominate{N: n, K: n + 1}, WholeCube(n), big.NewInt(1<<n))
		for k := 1; k <= n; k++ {
			route, size := Dominating(t.Context(), n, k, noSearch)
			recipe, err := route.Build(t.Context(), nil)
			if err != nil {
				t.Fatal(err)
			}
			checkBothWays(t, claim.Dominate{N: n, K: k}, recipe, size)
			if perfect := Partitions(t.Context(), claim.Perfect{N: n, K: k}.Partition()); len(perfect) > 0 && size.Cmp(SphereBound(n, k)) != 0 {
				t.Errorf("(%d,%d) is perfect, but the set has %d vertices", n, k, size)
			}
		}
	}
}

func TestLiftsKeepOrHalveTheDensity(t *testing.T) {
	for _, q := range []claim.Dominate{{N: 13, K: 1}, {N: 20, K: 1}, {N: 19, K: 2}, {N: 20, K: 5}, {N: 200, K: 1}, {N: 300, K: 14}} {
		lift, _ := BestLift(q.N, q.K)
		route, size := Dominating(t.Context(), lift.Base.N, lift.Base.K, func(route Route) bool { return route.Effort == 0 })
		recipe, err := route.Build(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		set, err := certify.Expand(t.Context(), recipe)
		if err != nil {
			t.Fatal(err)
		}
		if evidence := checkBothWays(t, q, lift.Apply(set), size.Lsh(size, uint(q.N-set.N-lift.doublings))); evidence != claim.ByWitness {
			t.Errorf("%v has the evidence %s", q, evidence)
		}
	}
}
