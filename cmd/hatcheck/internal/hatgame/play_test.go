package hatgame

import (
	"math/rand/v2"
	"testing"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/solve"
)

func solved(t *testing.T, q claim.Question) *claim.Certificate {
	t.Helper()
	result, err := solve.Solve(t.Context(), q, solve.Options{})
	if err != nil || result.Certificate.Witness == nil {
		t.Fatalf("%v: %v", q, err)
	}
	return result.Certificate
}

func TestEveryPlacementGivesTheStatedChance(t *testing.T) {
	for _, test := range []struct {
		q    claim.Question
		wins int
	}{
		{claim.Perfect{N: 7, K: 1}, 112}, {claim.Perfect{N: 9, K: 3}, 384}, {claim.Perfect{N: 13, K: 3}, 6656},
		{claim.Dominate{N: 5, K: 2}, 22}, {claim.Dominate{N: 2, K: 3}, 0},
		{claim.Hats{N: 5, K: 1, Colors: 2}, 25}, {claim.Hats{N: 3, K: 1, Colors: 3}, 15},
	} {
		c, game, wins := solved(t, test.q), gameOf(test.q), 0
		for placement := range int(game.Placements().Int64()) {
			hats := make([]int, game.N)
			for player := range hats {
				_, hats[player] = game.View(placement, player)
			}
			round, err := Play(t.Context(), game, c.Witness, hats)
			if err != nil {
				t.Fatal(err)
			}
			if round.Win {
				wins++
			}
		}
		if wins != test.wins {
			t.Errorf("%v: %d placements win, not %d", test.q, wins, test.wins)
		}
	}
}

// A perfect strategy has just k right or all n wrong, and no guess depends on the
// player's own hat. Flipping the hat of one who is right leads from the first to the second.
func TestLargePerfectStrategies(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, q := range []claim.Perfect{{N: 123, K: 5}, {N: 505, K: 7}, {N: 1010, K: 14}} {
		c := solved(t, q)
		for range 3 {
			hats := make([]int, q.N)
			for i := range hats {
				hats[i] = random.IntN(2)
			}
			round, err := Play(t.Context(), gameOf(q), c.Witness, hats)
			if err != nil || round.Wrong != q.N && (round.Right != q.K || !round.Win) {
				t.Fatalf("%v: %+v, %v", q, round, err)
			}
			player := 0
			for round.Guesses[player] == claim.Pass {
				player++
			}
			hats[player] ^= 1
			other, err := Play(t.Context(), gameOf(q), c.Witness, hats)
			if err != nil || other.Guesses[player] != round.Guesses[player] || other.Wrong+round.Wrong != q.N {
				t.Fatalf("%v: %+v after %+v, %v", q, other, round, err)
			}
		}
	}
}

func TestMembershipAgreesWithExpansion(t *testing.T) {
	hexagon := &claim.Linear{Columns: []claim.Vertex{1, 2, 3}, Syndromes: claim.VertexSet{N: 2, Bits: []uint64{0b0111}}}
	matchings := [][]int{{0, 2, 1}, {1, 0, 2}}
	for _, r := range []claim.Recipe{
		{Linear: hexagon, Matchings: matchings, Steps: []claim.Construction{{Op: claim.OpDouble}, {Op: claim.OpDouble, By: 1}, {Op: claim.OpPad, By: 1}}},
		{Linear: hexagon, Matchings: matchings[:1], Steps: []claim.Construction{{Op: claim.OpDouble, By: 1}, {Op: claim.OpSwap}, {Op: claim.OpMultiply, By: 2}}},
		{Linear: hexagon, Steps: []claim.Construction{{Op: claim.OpPad, By: 2}, {Op: claim.OpDouble, By: 2}}},
		solved(t, claim.Perfect{N: 13, K: 3}).Witness.(claim.Recipe),
	} {
		set, err := certify.Expand(t.Context(), r)
		if err != nil {
			t.Fatal(err)
		}
		has := membership(r)
		for v := range claim.Vertex(1) << set.N {
			x := word(v.Word(set.N))
			for i := range x {
				x[i] -= '0'
			}
			if has(x) != set.Has(v) {
				t.Fatalf("%+v: they differ at %s", r, v.Word(set.N))
			}
		}
	}
}

func gameOf(q claim.Question) claim.Hats {
	switch q := q.(type) {
	case claim.Perfect:
		return claim.Hats{N: q.N, K: q.K, Colors: 2}
	case claim.Dominate:
		return claim.Hats{N: q.N, K: q.K, Colors: 2}
	}
	return q.(claim.Hats)
}
