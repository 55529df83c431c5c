package audit

import (
	"fmt"
	"math/big"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/family"
)

// pairingStatements are those of sections 1 and 2 of the pairing paper.
func pairingStatements() []Statement {
	return []Statement{
		{"pairing/folklore", "Strategy stealing, and draws by pairing",
			"In a positional game with finite winning sets, the first player can win or the second can draw, and the second cannot " +
				"win. A pairing that meets every winning set gives the second a draw.",
			NotCheckable, because("It speaks of all games, and of endless play.")},
		{"pairing/hales-jewett", "A pairing blocks nine in a row",
			"In the plane, a pairing blocks 9 in a row along the two axes and the two diagonals.",
			Certified, func(t *trial) string {
				t.yes(claim.Pairing{M: 9, Directions: family.PlaneDirections(4), Torus: claim.Box{8, 8}})
				return "A pairing with period 8x8 was found, and every run was checked."
			}},
		{"pairing/three-n", "A pairing blocks 3n in a row",
			"For any n directions, a pairing blocks 3n in a row (Kruczek and Sundberg).",
			Checked, func(t *trial) string { return blockSamples(t, 8, func(n int) int { return 3 * n }) }},
		{"pairing/conjecture-1", "A pairing blocks 2n + 1 in a row",
			"For any n directions in Z^d, a pairing blocks 2n + 1 in a row.",
			Open, func(t *trial) string {
				cases := everyTorus(t)
				return fmt.Sprintf("No finite search can prove it, and none here refutes it. It holds for all sets of n ≤ %d directions in the plane: "+
					"modulo 2n they fall into %d classes, and each has a pairing. %s", mostDirections, cases, blockSamples(t, 8, func(n int) int { return 2*n + 1 }))
			}},
		{"pairing/theorem-2", "A pairing blocks 2n + o(n) in a row",
			"For any n directions, a pairing blocks 2n + o(n) in a row.",
			NotCheckable, because("It is asymptotic. It follows from Theorem 3, since the gap after a prime p is o(p).")},
		{"pairing/theorem-3", "A pairing blocks p + 1 in a row",
			"For any n directions and any prime p ≥ 2n + 1, a pairing blocks p + 1 in a row.",
			Checked, func(t *trial) string {
				return "The least such prime was taken. " + blockSamples(t, 32, func(n int) int { return nextPrime(2*n+1) + 1 })
			}},
		{"pairing/theorem-3-average", "A product that no direction makes zero",
			"In the proof of Theorem 3, the product of a primitive vector with a random u in {1..p}^d is a multiple of p with chance 1/p. " +
				"So some u avoids that for all n directions.",
			Checked, average},
		{"pairing/theorem-3-projection", "The map from the board to the line",
			"In the proof of Theorem 3, for u in {1..p}^d, the vector with r_j = u_j + (pN)^(j−1) is congruent to u modulo p, and the " +
				"product with it is one-to-one on the board {1..N}^d.",
			Corrected, projection},
		{"pairing/lemma-4", "Couples can be seated modulo a prime",
			"For any n differences and a prime p ≥ 2n + 1, there are n disjoint pairs of residues modulo p with just those differences.",
			Corrected, lemma4},
		{"pairing/lemma-5", "König's infinity lemma",
			"If each vertex in an endless sequence of finite, nonempty layers has a neighbour in the layer before, some path goes through them all.",
			NotCheckable, because("It is a classical result on infinite graphs.")},
		{"pairing/restriction", "Pairings restrict to smaller boards",
			"The pairs that lie within a smaller board still block every run there.",
			Checked, restriction},
		{"pairing/theorem-6", "From all finite boards to Z^d",
			"If every board {1..N}^d has a pairing against m in a row, then so has Z^d.",
			NotCheckable, because("It is a compactness argument, with a hypothesis on infinitely many boards. Those boards fill only an " +
				"orthant, so the proof must shift them to be centred on the origin.")},
	}
}

// spaceDirections lists n directions of Z^3: the paper's long one, and then points of the moment curve.
func spaceDirections(n int) []claim.Vector {
	directions := []claim.Vector{{5, 0, 24601}}
	for i := 1; i < n; i++ {
		directions = append(directions, claim.Vector{1, i, i * i})
	}
	return directions
}

// blockSamples finds pairings for two sets of each size, and words that range.
func blockSamples(t *trial, most int, run func(n int) int) string {
	for n := 1; n <= most; n++ {
		t.yes(claim.Pairing{M: run(n), Directions: family.PlaneDirections(n)})
		t.yes(claim.Pairing{M: run(n), Directions: spaceDirections(n)})
	}
	return fmt.Sprintf("For each n ≤ %d, pairings were found for n short directions of the plane, and for n of Z^3 that include (5,0,24601).", most)
}

func nextPrime(n int) int {
	for !big.NewInt(int64(n)).ProbablyPrime(0) {
		n++
	}
	return n
}

// everyCase finds a witness for each class of a family, and counts the classes.
func everyCase(t *trial, spec family.Spec) int {
	f, err := family.Enumerate(t.ctx, spec)
	t.succeed(spec.String(), err)
	for i := range f.Len() {
		t.yes(f.Question(i))
	}
	return f.Len()
}

// mostDirections bounds the n for which all of Conjecture 7 is checked in the plane.
const mostDirections = 5

func everyTorus(t *trial) (cases int) {
	for n := 1; n <= mostDirections; n++ {
		cases += everyCase(t, family.Spec{Name: family.KruczekSundberg, Directions: n, Dimension: 2})
	}
	return cases
}

func average(t *trial) string {
	primes := []int{3, 5, 7}
	for _, p := range primes {
		// A primitive vector is not zero modulo p.
		residues := claim.Box{p, p, p}
		for index := 1; index < residues.Cells(); index++ {
			product := claim.Periodic{Torus: claim.Box{p}, Map: []claim.Vector{residues.Cell(index)}}
			zeros := 0
			for u := range residues.Cells() {
				if product.Class(residues.Cell(u))[0] == 0 {
					zeros++
				}
			}
			t.require(zeros*p == residues.Cells(), "modulo %d, the product with %s is zero for %d vectors", p, residues.Cell(index), zeros)
		}
	}
	return fmt.Sprintf("Every u was tried against every nonzero vector, with d = 3 and p = %s.", list(primes))
}

func projection(t *trial) string {
	tried, incongruent := 0, 0
	for _, p := range []int{3, 5, 7} {
		for side := 2; side <= 4; side++ {
			choices, board := claim.Box{p, p, p}, claim.Box{side, side, side}
			for index := range choices.Cells() {
				u := choices.Cell(index).Plus(1, claim.Vector{1, 1, 1})
				if congruent, _ := projects(u, p, board, 1); !congruent {
					incongruent++
				}
				congruent, injective := projects(u, p, board, p*side)
				t.require(congruent && injective, "the amended map fails for p = %d, N = %d and u = %s", p, side, u)
				tried++
			}
		}
	}
	t.require(incongruent > 0, "the printed map is always congruent to u")
	return fmt.Sprintf("The first coordinate is u_1 + 1, so the congruence fails in %d of the %d cases with d = 3, p = 3, 5 or 7, and 2 ≤ N ≤ 4. "+
		"With (pN)^j in its place, both claims hold in all of them. The theorem is not harmed.", incongruent, tried)
}

// projects tests the vector r_j = u_j + first·(pN)^(j−1).
func projects(u claim.Vector, p int, board claim.Box, first int) (congruent, injective bool) {
	congruent = true
	images := make([]int, board.Cells())
	power := first
	for j := range u {
		r := u[j] + power
		power *= p * board[0]
		congruent = congruent && r%p == u[j]%p
		for index := range images {
			images[index] += r * board.Cell(index)[j]
		}
	}
	slices.Sort(images)
	return congruent, len(slices.Compact(images)) == board.Cells()
}

func lemma4(t *trial) string {
	const most = 17
	cases := 0
	for p := 3; p <= most; p = nextPrime(p + 1) {
		cases += everyCase(t, family.Spec{Name: family.Couples, Modulus: p})
	}
	t.refute(claim.Couples{P: 9, Differences: []int{3, 3, 3, 3}})
	return fmt.Sprintf("No difference may be a multiple of p, or its pair would be one residue twice. So amended, it holds for every list and "+
		"each prime p ≤ %d: the longest lists fall into %d classes, and each was seated. The modulus must be prime: four times 3 "+
		"modulo 9 was refuted.", most, cases)
}

func restriction(t *trial) string {
	const largest = 16
	q := claim.Pairing{M: 9, Directions: family.PlaneDirections(4), Board: claim.Box{largest, largest}}
	pairs := slices.Clone(t.yes(q).(claim.Pairs))
	for side := largest - 1; side >= q.M; side-- {
		q.Board = claim.Box{side, side}
		pairs = slices.DeleteFunc(slices.Clone(pairs), func(pair [2]claim.Vector) bool { return !q.Board.Contains(pair[0]) || !q.Board.Contains(pair[1]) })
		t.accept(q, pairs)
	}
	return fmt.Sprintf("A pairing of the %dx%[1]d board against %d in a row was cut down to each smaller square that holds a run, and checked there.", largest, q.M)
}
