package construct

import (
	"context"
	"fmt"

	"hatcheck/certify"
	"hatcheck/claim"
)

// Extensions lists the routes to q from the cell of another partition, which they ask the
// Search for. Each doubles that cell or its complement, multiplies, and adds coordinates.
// Those that need fewer matchings come first.
func Extensions(part, q claim.Partition) (routes []Route) {
	// Each of those steps multiplies d1 + d2 by a whole number.
	if part.N > q.N || (q.D1+q.D2)%(part.D1+part.D2) != 0 {
		return nil
	}
	cell := Route{
		Name:      fmt.Sprintf("the (%d,%d) partition of the %d-cube", part.D1, part.D2, part.N),
		dimension: part.N,
		Build: func(ctx context.Context, search Search) (claim.Recipe, error) {
			w, err := search(ctx, part)
			if err != nil {
				return claim.Recipe{}, err
			}
			return recipeOf(w)
		},
	}
	type start struct {
		Route
		t, c int
	}
	for _, s := range []start{{cell, part.D1, part.D2}, {cell.swapped(), part.D2, part.D1}} {
		routes = append(routes, s.extended(s.t, s.c, q)...)
		for _, r := range s.extended(s.t, s.c, claim.Partition{N: q.N, D1: q.D2, D2: q.D1}) {
			routes = append(routes, r.swapped())
		}
	}
	return routes
}

func recipeOf(w claim.Witness) (claim.Recipe, error) {
	switch w := w.(type) {
	case claim.Recipe:
		return w, nil
	case claim.VertexSet:
		if w.N <= maxSyndromeBits {
			return listed(w), nil
		}
	}
	return claim.Recipe{}, claim.Limitf("a construction starts from a recipe, or from a list of words of length at most %d", maxSyndromeBits)
}

// extended leads from a (t,c)-regular cell to q. A doubling keeps t and takes c to 2c + t.
func (r Route) extended(t, c int, q claim.Partition) (routes []Route) {
	g := q.D1 / t
	degree := r.dimension - c // of the graph that the cell induces
	doublings := 0
	if g*t != q.D1 {
		return nil
	}
	for ; g*c < q.D2; doublings++ {
		c = 2*c + t
	}
	if g*c != q.D2 {
		return nil
	}
	for matched := range min(degree, doublings) + 1 {
		// The first doubling has the fewest spare coordinates, and they cannot be fewer than none.
		if doublings > 0 && t < degree+min(matched, 1) {
			break
		}
		if doubled := r.doubled(t, degree, matched, doublings); g*doubled.dimension <= q.N {
			routes = append(routes, doubled.scaled(g, q.N))
		}
	}
	return routes
}

// The tiled sets that other constructions do not give have d1 + d2 = 32. Below these cubes
// the bound of Fon-Der-Flaass excludes them, and above them doubling gives them.
const tiledDegrees, leastTiledCube, greatestTiledCube = 32, 24, 27

// OverTiledSet gives a route to q that begins with a search for a tiled set. It asks for
// that in the largest cube that will do, where it is easiest to find.
func OverTiledSet(ctx context.Context, q claim.Partition) (Route, bool) {
	g := gcd(q.D1, q.D2)
	t := min(q.D1, q.D2) / g
	for n := min(greatestTiledCube, q.N-1); n >= leastTiledCube && t < tiledDegrees; n-- {
		part := claim.Partition{N: n, D1: min(t, tiledDegrees-t), D2: max(t, tiledDegrees-t)}
		if part.Validate() != nil || Obstacle(ctx, part) != "" {
			continue
		}
		routes := Extensions(part, q)
		if routes == nil {
			continue
		}
		route := routes[0]
		route.Name = "a search for " + route.Name
		route.Effort = FindBase
		route.Lemma = true
		return route, true
	}
	return Route{}, false
}

// doubleAlongAnyMatchings is doubleAlongMatchings for any cell. It lists the matchings where
// the cell is small enough, and otherwise relies on their existence.
func doubleAlongAnyMatchings(ctx context.Context, r claim.Recipe, d1, degree, count int) (claim.Recipe, error) {
	isLinear := r.Linear != nil && len(r.Steps) == 0
	if !isLinear && r.Dimension() <= maxListedBase {
		set, err := certify.Expand(ctx, r)
		if err != nil {
			return r, err
		}
		r, isLinear = listed(set), true
	}
	if isLinear && (r.Linear.Syndromes.N <= maxListedBase || r.Linear.Syndromes.Len() <= 1<<maxListedBase) {
		return doubleAlongMatchings(ctx, r, d1, degree, count)
	}
	for i := range count {
		r = then(r, claim.OpDoubleMatched, d1-(degree-i)-1)
	}
	return r, nil
}
