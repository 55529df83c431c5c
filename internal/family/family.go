// Package family lists the cases of a conjecture, one from each class under its symmetries.
//
// In each family a case is a list of vectors modulo m, whose order and signs do not
// matter, and an invertible linear map takes a case to one with the same answer.
package family

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/group"
)

// The families.
const (
	// KruczekSundberg is Conjecture 7 of the pairing paper: N vectors of order 2N in Z_2N^D.
	KruczekSundberg = "kruczek-sundberg"
	// Bacher is Bacher's conjecture: ⌊M/2⌋ units modulo M.
	Bacher = "bacher"
	// Couples is its Lemma 4: ⌊M/2⌋ nonzero differences modulo M.
	Couples = "couples"
)

// maxVectors bounds m^D. The group is held as a permutation for each point, so it takes the square of this.
const maxVectors = 1 << 12

// A Spec names a family and its size.
type Spec struct {
	Name       string `json:"name"`
	Modulus    int    `json:"modulus,omitempty"`
	Directions int    `json:"directions,omitempty"`
	Dimension  int    `json:"dimension,omitempty"`
}

func (s Spec) String() string {
	if s.Name == KruczekSundberg {
		return fmt.Sprintf("%s --directions %d --dimension %d", s.Name, s.Directions, s.Dimension)
	}
	return fmt.Sprintf("%s --modulus %d", s.Name, s.Modulus)
}

// space gives the torus in which the vectors lie, and how many of them make a case.
func (s Spec) space() (torus claim.Box, n int, err error) {
	m, dimension := s.Modulus, 1
	switch {
	case s.Name == KruczekSundberg && (s.Directions < 1 || s.Dimension < 1):
		return nil, 0, claim.Inputf("--directions and --dimension must be at least 1")
	case s.Name == KruczekSundberg:
		m, dimension = 2*min(s.Directions, maxVectors), s.Dimension
	case s.Name != Bacher && s.Name != Couples:
		return nil, 0, claim.Inputf("there is no family %.40q; a newer hatcheck may know it", s.Name)
	case m < 2:
		return nil, 0, claim.Inputf("--modulus must be at least 2, not %d", m)
	}
	for range dimension {
		torus = append(torus, m)
		if torus.Cells() > maxVectors {
			return nil, 0, claim.Limitf("%s has more vectors than the limit of %d", s, maxVectors)
		}
	}
	return torus, m / 2, nil
}

// A Family is the list of cases. Their order is part of the format of a sweep's folder.
type Family struct {
	Spec
	// Choices counts the lists, up to order and sign, that the cases stand for.
	Choices *big.Int

	torus claim.Box
	n     int
	// points holds the earlier of v and −v for each allowed vector, in lexicographic order.
	points []claim.Vector
	lists  []int32
}

// Enumerate lists the cases, and checks that their orbits add up to all the choices.
func Enumerate(ctx context.Context, spec Spec) (*Family, error) {
	torus, n, err := spec.space()
	if err != nil {
		return nil, err
	}
	f := &Family{Spec: spec, torus: torus, n: n}
	pointAt := f.listPoints()
	f.Choices = new(big.Int).Binomial(int64(len(f.points)+n-1), int64(n))
	tooMany := func(order int64) bool { return f.Choices.Cmp(big.NewInt(order*int64(maxListed/n))) > 0 }
	limit := claim.Limitf("%s has more cases than the limit of %d", spec, maxListed/n)
	if tooMany(maxStabiliser) {
		return nil, limit
	}
	g, err := newCosets(ctx, len(f.points), f.generators(pointAt))
	if err != nil {
		return nil, err
	}
	if tooMany(g.order) {
		return nil, limit
	}
	var covered *big.Int
	if f.lists, covered, err = g.leastLists(ctx, n); err != nil {
		return nil, err
	}
	if covered.Cmp(f.Choices) != 0 {
		return nil, fmt.Errorf("the cases of %s cover %d of its %d choices", spec, covered, f.Choices)
	}
	return f, nil
}

// listPoints also gives the point of each allowed vector, by its number in the torus.
func (f *Family) listPoints() (pointAt []int32) {
	pointAt = make([]int32, f.torus.Cells())
	for index := 1; index < len(pointAt); index++ {
		v := f.torus.Cell(index)
		opposite := f.torus.Index(v.Plus(-2, v))
		if fullOrder := append(slices.Clone(v), f.torus[0]).Divisor() == 1; index <= opposite && (fullOrder || f.Name == Couples) {
			pointAt[index], pointAt[opposite] = int32(len(f.points)), int32(len(f.points))
			f.points = append(f.points, v)
		}
	}
	return pointAt
}

// generators generate the invertible matrices: they scale the first coordinate, add
// another to it, or swap it with another.
func (f *Family) generators(pointAt []int32) (generators []group.Permutation) {
	add := func(change func(claim.Vector)) {
		p := make(group.Permutation, len(f.points))
		for i, v := range f.points {
			v = slices.Clone(v)
			change(v)
			p[i] = pointAt[f.torus.Index(v)]
		}
		generators = append(generators, p)
	}
	for unit := 2; unit < f.torus[0]; unit++ {
		if (claim.Vector{unit, f.torus[0]}).Divisor() == 1 {
			add(func(v claim.Vector) { v[0] *= unit })
		}
	}
	for i := 1; i < len(f.torus); i++ {
		add(func(v claim.Vector) { v[0] += v[i] })
		add(func(v claim.Vector) { v[0], v[i] = v[i], v[0] })
	}
	return generators
}

// Len counts the cases.
func (f *Family) Len() int { return len(f.lists) / f.n }

// Question states the case with this index.
func (f *Family) Question(index int) claim.Question {
	list := f.lists[index*f.n : (index+1)*f.n]
	if f.Name != KruczekSundberg {
		q := claim.Couples{P: f.Modulus}
		for _, point := range list {
			q.Differences = append(q.Differences, f.points[point][0])
		}
		return q
	}
	q := claim.Pairing{M: 2*f.n + 1, Torus: f.torus}
	if f.Dimension == 1 { // Z has only one direction, but a side of length 1 changes nothing
		q.Torus = claim.Box{f.torus[0], 1}
	}
	for _, point := range list {
		v := make(claim.Vector, len(q.Torus))
		copy(v, f.points[point])
		q.Directions = append(q.Directions, lift(v, q.Torus, q.Directions))
	}
	return q
}

// lift finds a primitive direction that is v on the torus, and is not among the earlier
// ones. Its coordinates are not negative, so it is not parallel to one either.
func lift(v claim.Vector, torus claim.Box, earlier []claim.Vector) claim.Vector {
	for laps := 0; ; laps++ {
		for second := range laps + 1 {
			direction := slices.Clone(v)
			direction[0] += (laps - second) * torus[0]
			direction[1] += second * torus[1]
			if direction.Divisor() == 1 && !slices.ContainsFunc(earlier, func(u claim.Vector) bool { return slices.Equal(u, direction) }) {
				return direction
			}
		}
	}
}
