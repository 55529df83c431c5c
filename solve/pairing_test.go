package solve_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"hatcheck/claim"
	"hatcheck/solve"
)

func pairingOf(t testing.TB, m int, directions []claim.Vector) claim.Periodic {
	t.Helper()
	result, err := solve.Solve(t.Context(), claim.Pairing{M: m, Directions: directions}, solve.Options{Seed: 1, Jobs: 1})
	if err != nil || result.Certificate.Answer != claim.Yes || result.Evidence != claim.ByWitness {
		t.Fatalf("%d in a row along %v: %+v, %v", m, directions, result, err)
	}
	return result.Certificate.Witness.(claim.Periodic)
}

func cubeDirections() (directions []claim.Vector) {
	for index := 14; index < 27; index++ {
		directions = append(directions, claim.Box{3, 3, 3}.Cell(index).Plus(-1, claim.Vector{1, 1, 1}))
	}
	return directions
}

func randomDirections(n, dimension int) (directions []claim.Vector) {
	for random := rand.New(rand.NewPCG(1, 1)); len(directions) < n; {
		v := make(claim.Vector, dimension)
		for i := range v {
			v[i] = random.IntN(2001) - 1000
		}
		if v.Divisor() == 1 {
			directions = append(directions, v)
		}
	}
	return directions
}

// longestRun plays a game in which Maker mostly extends a run of hers, and gives her longest.
func longestRun(directions []claim.Vector, reply func(claim.Vector) claim.Vector, random *rand.Rand) (longest int) {
	maker := map[string]bool{} // false for Breaker's cells
	last := slices.Repeat(claim.Vector{-1 << 40}, len(directions[0]))
	direction := directions[0]
	for range 1500 {
		cell := last.Plus(1, direction)
		if _, taken := maker[cell.String()]; taken {
			direction = directions[random.IntN(len(directions))]
			last = last.Plus(random.IntN(7)-3, directions[random.IntN(len(directions))])
			continue
		}
		maker[cell.String()], last = true, cell
		run := 1
		for _, sign := range []int{1, -1} {
			for next := cell.Plus(sign, direction); maker[next.String()]; next = next.Plus(sign, direction) {
				run++
			}
		}
		longest = max(longest, run)
		if answer := reply(cell); answer != nil && !maker[answer.String()] {
			maker[answer.String()] = false
		}
	}
	return longest
}

func TestMakerNeverWins(t *testing.T) {
	plane := []claim.Vector{{1, 0}, {0, 1}, {1, 1}, {1, -1}}
	for _, q := range []claim.Pairing{
		{M: 9, Directions: plane},
		{M: 7, Directions: plane[:3]},
		{M: 3, Directions: []claim.Vector{{-1}}},
		{M: 7, Directions: []claim.Vector{{5, 0, 24601}, {0, 1, 0}, {1, 1, 1}}},
		{M: 30, Directions: cubeDirections()},
		{M: 27, Directions: cubeDirections()},
		{M: 21, Directions: randomDirections(10, 10)},
	} {
		pairing, random := pairingOf(t, q.M, q.Directions), rand.New(rand.NewPCG(3, 4))
		for range 3 {
			// A run of half the length shows that Maker really tried.
			if run := longestRun(q.Directions, pairing.Partner, random); run >= q.M || run < q.M/2 {
				t.Errorf("%s: Maker's longest run is %d", q, run)
			}
		}
	}
}

func TestTheorem3KeepsTheWitnessSmall(t *testing.T) {
	if p := pairingOf(t, 2004, randomDirections(1000, 10)); p.Torus.String() != "2003" || len(p.Links) != 1000 {
		t.Errorf("the witness has %d links in the group %s", len(p.Links), p.Torus)
	}
}

func BenchmarkThousandDirections(b *testing.B) {
	directions := randomDirections(1000, 10)
	for b.Loop() {
		pairingOf(b, 2004, directions)
	}
}

// A cell that is its own neighbour along a direction cannot be paired along it.
func TestADirectionThatWrapsToZeroIsRefuted(t *testing.T) {
	for _, q := range []claim.Pairing{
		{M: 3, Directions: []claim.Vector{{1, 0}}, Torus: claim.Box{1, 2}},
		{M: 2, Directions: []claim.Vector{{1}}, Torus: claim.Box{1}},
		{M: 5, Directions: []claim.Vector{{0, 1}, {1, 4}}, Torus: claim.Box{1, 4}},
		{M: 7, Directions: []claim.Vector{{2, 3}, {1, 0}}, Torus: claim.Box{2, 3}},
	} {
		for _, solver := range []string{"", "bnb", "gophersat"} {
			result, err := solve.Solve(t.Context(), q, solve.Options{Solver: solver, Jobs: 1})
			if err != nil || result.Certificate.Answer != claim.No || result.Notes != nil {
				t.Errorf("%v with the solver %q: %+v, %v", q, solver, result, err)
			}
		}
	}
}
