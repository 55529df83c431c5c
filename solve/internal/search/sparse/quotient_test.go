package sparse_test

import (
	"math/rand/v2"
	"testing"

	"hatcheck/claim"
	"hatcheck/internal/group"
	"hatcheck/solve/internal/search/sparse"
	"hatcheck/solve/internal/search/sparse/sparsetest"
)

func TestQuotientHasJustTheInvariantSolutions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		m := sparsetest.Model(random)
		images := group.Identity(m.Vars)
		random.Shuffle(1+random.IntN(m.Vars), func(i, j int) { images[i], images[j] = images[j], images[i] })
		orbits, ceiling := group.Singletons(m.Vars).Join(images), random.Int64N(6)
		quotient := sparse.Of(m).Quotient(orbits).Model(ceiling)
		y := make([]bool, orbits.Count)
		for bits := range 1 << len(y) {
			for i := range y {
				y[i] = bits>>i&1 == 1
			}
			x := claim.Assignment(orbits.Lift(y))
			for v, image := range images {
				if x[v] != x[image] {
					t.Fatalf("%v is not invariant under %v", x, images)
				}
			}
			if want := sparsetest.Solves(m, x) && x.Sum(m.Cost) <= ceiling; sparsetest.Solves(quotient, y) != want {
				t.Fatalf("%+v under %v: the quotient is wrong at %v", m.Rows, images, x)
			}
		}
	}
}

func TestFingerprintIgnoresTheNumbering(t *testing.T) {
	system := sparse.Of(sparsetest.Encode(t, claim.Dominate{N: 5, K: 1}).Model)
	under := func(word int32) uint64 {
		images := group.Identity(32)
		for v := range images {
			images[v] ^= word
		}
		return system.Quotient(group.Singletons(32).Join(images)).Fingerprint()
	}
	if under(0b00011) != under(0b10100) || under(0b00011) == under(0b00111) {
		t.Error("conjugate groups must share a fingerprint, and this other must not")
	}
}
