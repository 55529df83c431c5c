package group

import (
	"slices"
	"testing"

	"hatcheck/internal/wyrand"
)

func rotation(n int) Permutation { return Tabulate(n, func(p int) int { return (p + 1) % n }) }

var examples = []struct {
	name       string
	generators []Permutation
	order      int
}{
	{"the symmetric group on 6 points", []Permutation{rotation(6), {1, 0, 2, 3, 4, 5}}, 720},
	{"the affine maps modulo 13", []Permutation{rotation(13), Tabulate(13, func(p int) int { return 2 * p % 13 })}, 13 * 12},
	{"the 4-cube on its facets", []Permutation{{1, 0, 2, 3, 4, 5, 6, 7}, {2, 3, 0, 1, 4, 5, 6, 7}, {2, 3, 4, 5, 6, 7, 0, 1}}, 16 * 24},
	{"two cycles and a fixed point", []Permutation{{1, 0, 3, 4, 2, 5}}, 6},
}

func chainOf(t *testing.T, generators []Permutation) *Chain {
	t.Helper()
	c, err := NewChain(t.Context(), len(generators[0]), generators)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestChainAndListingAgreeOnTheGroup(t *testing.T) {
	for _, g := range examples {
		c := chainOf(t, g.generators)
		order, whole := 1, Trivial(c.points)
		for _, l := range c.levels {
			order *= len(l.orbit)
		}
		for _, a := range g.generators {
			whole = whole.With(a, g.order)
		}
		if order != g.order || whole.Order() != g.order {
			t.Errorf("%s: orders %d and %d, want %d", g.name, order, whole.Order(), g.order)
		}
		for p := range c.points {
			swap := Identity(c.points)
			swap[0], swap[p] = swap[p], swap[0]
			if c.Contains(swap) != whole.Has(swap) {
				t.Errorf("%s: the chain and the list disagree on %v", g.name, swap)
			}
		}
	}
}

func TestOrbitsAreTheMembersOfTrees(t *testing.T) {
	generators := []Permutation{{1, 0, 2, 3, 4, 5, 6}, {0, 4, 5, 3, 1, 6, 2}}
	orbits := Singletons(7).Join(generators[0]).Join(generators[1])
	if want := []int32{0, 0, 1, 2, 0, 1, 1}; orbits.Count != 3 || !slices.Equal(orbits.Of, want) {
		t.Fatalf("%v, want %v", orbits, want)
	}
	for root := range int32(7) {
		tree := NewTree(root, 2, func(g int, p int32) int32 { return generators[g][p] })
		for p := range int32(7) {
			i, member := tree.Index[p]
			if member != (orbits.Of[p] == orbits.Of[root]) {
				t.Errorf("the tree of %d is wrong about %d", root, p)
			}
			if link := tree.Links[i]; i > 0 && generators[link.Generator][tree.Members[link.From]] != p {
				t.Errorf("the tree of %d has a false link to %d", root, p)
			}
		}
	}
}

func TestNormalisingElementsNormalise(t *testing.T) {
	random, uncentral := wyrand.Rand(1), 0
	for _, example := range examples {
		c := chainOf(t, example.generators)
		for range 20 {
			h := Trivial(c.points)
			for range 10 {
				g := c.Normalising(h, false, &random)
				if g == nil || h.Has(g) {
					continue
				}
				for _, a := range h.Generators {
					conjugate := Product(g, Product(a, Inverse(g)))
					if !h.Has(conjugate) {
						t.Fatalf("%v does not normalise %v", g, h.Generators)
					}
					if !slices.Equal(conjugate, a) {
						uncentral++
					}
				}
				h = h.With(h.Root(g, &random), example.order)
			}
		}
	}
	if uncentral == 0 {
		t.Error("only commuting elements were drawn")
	}
}
