package certify

import (
	"context"
	"math/big"
	"slices"

	"hatcheck/claim"
)

const (
	// maxRecipeDimension and maxRecipeSteps keep all sizes and loops small.
	maxRecipeDimension = 1 << 20
	maxRecipeSteps     = 64
	// quickDimension bounds the cubes in which every vertex is checked in milliseconds.
	quickDimension = 24
)

// A profile is all that the definitions ask about a subset of the n-cube.
type profile struct {
	n    int
	size *big.Int
	// inside and outside hold every number of neighbours in the set that a member,
	// or a vertex that is no member, can have.
	inside, outside []int
}

// cubeWitness checks a subset of the n-cube, and gives its size as the value. A list
// goes to listed. So does a recipe that would rest on a lemma, if it is quick to
// expand; the profile of any other goes to compact.
func cubeWitness(ctx context.Context, w claim.Witness, n int, listed func(claim.VertexSet) error, compact func(profile) error) (worth, error) {
	if recipe, ok := w.(claim.Recipe); ok {
		if err := wellFormed(recipe); err != nil {
			return worth{}, err
		}
		if recipe.Dimension() != n {
			return worth{}, reject("the recipe leads to the %d-cube, not the %d-cube", recipe.Dimension(), n)
		}
		evidence := claim.ByWitness
		// The definition of a partition is symmetric, so a swap needs no lemma.
		if slices.ContainsFunc(recipe.Steps, func(step claim.Construction) bool { return step.Op != claim.OpSwap }) {
			evidence = claim.ByTheorem
		}
		if evidence == claim.ByWitness || n > quickDimension {
			p, err := profileOf(ctx, recipe)
			if err != nil {
				return worth{}, err
			}
			return worth{p.size, evidence}, compact(p)
		}
	}
	set, err := Expand(ctx, w)
	if err != nil {
		return worth{}, err
	}
	return worth{big.NewInt(set.Len()), claim.ByWitness}, listed(set)
}

// wellFormed checks that a recipe states a set, whatever that is good for.
func wellFormed(r claim.Recipe) (err error) {
	switch {
	case len(r.Steps) > maxRecipeSteps || len(r.Matchings) > len(r.Steps):
		return reject("a recipe has at most %d steps, and at most one matching for each", maxRecipeSteps)
	case r.Linear != nil && r.Fibred == nil:
		err = wellFormedLinear(*r.Linear, r.Matchings)
	case r.Fibred != nil && r.Linear == nil && len(r.Matchings) == 0:
		err = wellFormedFibred(*r.Fibred)
	default:
		return reject("a recipe starts from one linear or one fibred set, and only a linear set has matchings")
	}
	if err != nil {
		return err
	}
	n := claim.Recipe{Linear: r.Linear, Fibred: r.Fibred}.Dimension()
	for i, step := range r.Steps {
		most, known := map[claim.Op]int{
			claim.OpPad: maxRecipeDimension, claim.OpMultiply: maxRecipeDimension / n, claim.OpSwap: 0,
			claim.OpDouble: maxRecipeDimension, claim.OpDoubleMatched: maxRecipeDimension,
		}[step.Op]
		if !known || step.By < 0 || step.By > most || i < len(r.Matchings) && step.Op != claim.OpDouble {
			return reject("step %d of the recipe, %.20q by %d, is not a construction that can stand there", i+1, step.Op, step.By)
		}
		if n = step.Dimension(n); n < 1 || n > maxRecipeDimension {
			return reject("step %d of the recipe leaves the dimensions 1 to %d", i+1, maxRecipeDimension)
		}
	}
	// So Expand never meets a matching that it would have to find.
	unnamed := func(step claim.Construction) bool { return step.Op == claim.OpDoubleMatched }
	if n <= claim.MaxListedDimension && slices.ContainsFunc(r.Steps, unnamed) {
		return reject("a recipe for a cube of at most %d dimensions must name its matchings", claim.MaxListedDimension)
	}
	return nil
}

// profileOf works out the first set's profile exactly, and follows it through the steps.
func profileOf(ctx context.Context, r claim.Recipe) (p profile, err error) {
	if r.Linear != nil {
		p = linearProfile(*r.Linear)
	} else if p, err = fibredProfile(ctx, *r.Fibred); err != nil {
		return p, err
	}
	for i, step := range r.Steps {
		// A subset of the cube induces a bipartite graph. If that is regular and has edges, it
		// has a perfect matching (König).
		if step.Op == claim.OpDoubleMatched && (len(p.inside) != 1 || p.inside[0] < 1) {
			return p, reject("step %d of the recipe needs a set whose members all have the same number of neighbours in it, other than 0", i+1)
		}
		p = p.after(step, i < len(r.Matchings) || step.Op == claim.OpDoubleMatched)
	}
	return p, nil
}

// after holds the lemmas that docs/perfect.md proves, one for each construction.
func (p profile) after(step claim.Construction, matched bool) profile {
	next := profile{n: step.Dimension(p.n), outside: p.outside}
	next.size = new(big.Int).Lsh(p.size, uint(next.n-p.n))
	switch step.Op {
	case claim.OpPad:
		next.inside = affine(p.inside, 1, step.By)
	case claim.OpMultiply:
		next.inside, next.outside = affine(p.inside, step.By, 0), affine(p.outside, step.By, 0)
	case claim.OpSwap:
		next.size.Sub(new(big.Int).Lsh(big.NewInt(1), uint(p.n)), p.size)
		next.inside, next.outside = affine(p.outside, -1, p.n), affine(p.inside, -1, p.n)
	case claim.OpDouble, claim.OpDoubleMatched:
		j := 0
		if matched {
			j = 1
		}
		next.size.Rsh(next.size, 1)
		next.inside, next.outside = affine(p.inside, 1, -j), distinct(append(affine(p.inside, 1, j+step.By), p.outside...))
	}
	return next
}

func affine(counts []int, times, plus int) []int {
	images := make([]int, len(counts))
	for i, count := range counts {
		images[i] = times*count + plus
	}
	return images
}

func distinct(counts []int) []int {
	slices.Sort(counts)
	return slices.Compact(counts)
}
