package subgroup

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"hatcheck/claim"
	"hatcheck/encode"
	"hatcheck/solve/internal/search/sparse"
	"hatcheck/solve/internal/search/sparse/sparsetest"
)

var (
	cube  = claim.Dominate{N: 4, K: 1}
	hats  = claim.Hats{N: 3, K: 1, Colors: 3}
	torus = claim.Pairing{M: 9, Directions: []claim.Vector{{1, 0}, {0, 1}, {1, 1}, {1, -1}}, Torus: claim.Box{8, 8}}
)

func chainOf(t *testing.T, q claim.Question) (*encode.Problem, *Chain) {
	t.Helper()
	p := sparsetest.Encode(t, q)
	c, err := NewChain(t.Context(), p.Group)
	if err != nil {
		t.Fatal(err)
	}
	return p, c
}

func TestChainAndListingAgreeOnTheOrder(t *testing.T) {
	for _, test := range []struct {
		claim.Question
		order int
	}{{cube, 16 * 24}, {hats, 6 * 6 * 6 * 6}, {torus, 512}} {
		p, c := chainOf(t, test.Question)
		order, whole := 1, Trivial(p.Group.Points)
		for _, l := range c.levels {
			order *= len(l.orbit)
		}
		for _, a := range p.Group.Generators {
			whole = whole.With(a, test.order)
		}
		if order != test.order || whole.Order() != test.order {
			t.Errorf("%v: orders %d and %d, want %d", test.Question, order, whole.Order(), test.order)
		}
	}
}

func TestNormalisingElementsNormaliseAndReadBack(t *testing.T) {
	random, uncentral := sparse.Random(1), 0
	for _, q := range []claim.Question{claim.Dominate{N: 7, K: 1}, hats, torus} {
		p, c := chainOf(t, q)
		for range 20 {
			h := Trivial(p.Group.Points)
			for try := 0; try < 10 && h != nil; try++ {
				g := c.Normalising(h, false, &random)
				if g == nil || h.Has(g) {
					continue
				}
				for _, a := range h.Generators {
					conjugate := inverse(g)
					compose(conjugate, g, compose(conjugate, a, conjugate))
					if !h.Has(conjugate) {
						t.Fatalf("%v does not normalise %v", g, h.Generators)
					} else if !slices.Equal(conjugate, a) {
						uncentral++
					}
				}
				text := Format(p.Group, []Permutation{g})
				if read, err := Parse(t.Context(), p, text); err != nil || !slices.Equal(read[0].OnPoints, g) {
					t.Fatalf("%v: %s does not read back: %v", q, text, err)
				}
				h = h.With(h.Root(g, &random), 200)
			}
		}
	}
	if uncentral == 0 {
		t.Error("only commuting elements were drawn")
	}
}

func TestCubeNotationCountsCoordinatesFromTheLeft(t *testing.T) {
	read, err := Parse(t.Context(), sparsetest.Encode(t, cube), " (1,2 3) + 0001, 1000;(x1 x16)\n()")
	if err != nil || len(read) != 4 {
		t.Fatal(read, err)
	}
	if read[0].OnVariables[0b1000] != 0b0101 || read[1].OnVariables[0] != 0b1000 || read[2].OnVariables[0] != 15 || firstMoved(read[3].OnVariables) >= 0 {
		t.Error(read)
	}
}

func TestParseRefuses(t *testing.T) {
	for _, test := range []struct {
		claim.Question
		text, want string
	}{
		{cube, "(1 5)", "no coordinate"}, {cube, "(0 1)", "no coordinate"}, {cube, "(1 2)(2 3)", "twice"},
		{cube, "(1 2", "closing"}, {cube, "+101", "4 bits"}, {cube, "+1021", "4 bits"}, {cube, "(1 2)+", "4 bits"},
		{cube, " ; ", "no generator"}, {cube, "(x1 x17)", "no variable"}, {cube, "(x1 2)", "no variable"},
		{cube, "(x1 x2)+0001", "expected a cycle"}, {hats, "(0 3)", "not one of"}, {hats, "(0 99)", "no point"},
		{claim.Model{Vars: 3}, "(1 2)", "no group of its own"},
	} {
		_, err := Parse(t.Context(), sparsetest.Encode(t, test.Question), test.text)
		if !errors.As(err, new(claim.InputError)) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: %v, want %q", test.text, err, test.want)
		}
	}
}
