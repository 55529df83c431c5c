package construct

import (
	"context"
	"slices"

	"hatcheck/certify"
	"hatcheck/claim"
)

// maxListedBase bounds the cubes whose cell may stand in a recipe word by word.
const maxListedBase = 14

// doubleAlongMatchings takes the repaired doubling step count times, from a linear cell
// with the given d1 that induces a graph of the given degree. Each step uses up one
// matching of a 1-factorisation, and lowers the degree by one.
func doubleAlongMatchings(ctx context.Context, r claim.Recipe, d1, degree, count int) (claim.Recipe, error) {
	r.Matchings = factorise(*r.Linear, count)
	for i := range count {
		r = then(r, claim.OpDouble, d1-(degree-i)-1)
	}
	before := claim.Recipe{Linear: r.Linear, Matchings: r.Matchings[:count-1], Steps: r.Steps[:count-1]}
	if before.Dimension() > maxListedBase {
		return r, nil
	}
	base, err := certify.Expand(ctx, before)
	if err != nil {
		return r, err
	}
	// The last step is small enough to write out as a fibred set.
	f := claim.Fibred{D1: d1, Blocks: base.N, Block: 2, Spare: r.Steps[count-1].By}
	f.D2 = f.Dimension() - (degree - count)
	points := slices.Collect(base.All())
	along := map[claim.Vertex]int{} // the direction in which each point is matched
	for at, c := range factorise(*listed(base).Linear, 1)[0] {
		if p := points[at]; isEven(p) {
			partner := p ^ 1<<(base.N-1-c)
			along[p], along[partner] = c, c
		}
	}
	for _, p := range points {
		mask := doublingMask(base.N, f.Spare)
		mask[2*along[p]+1] = '1'
		f.Fibres = append(f.Fibres, claim.Fibre{Point: p.Word(base.N), Equations: []claim.Equation{{Mask: string(mask)}}})
	}
	return claim.Recipe{Fibred: &f}, nil
}

// factorise finds disjoint perfect matchings between the even and the odd words of a
// regular linear set, in the quotient by its syndromes. What is left after each is again
// a regular bipartite graph, so by König's theorem augmenting paths never fail.
func factorise(l claim.Linear, count int) (matchings [][]int) {
	members := slices.Collect(l.Syndromes.All())
	for range count {
		matching := make([]int, len(members))
		owner, visited := map[claim.Vertex]int{}, map[claim.Vertex]bool{}
		var augment func(at int) bool
		augment = func(at int) bool {
			// A free partner is better than one whose owner must be matched anew.
			for _, evict := range []bool{false, true} {
				for c, h := range l.Columns {
					partner := members[at] ^ h
					if !l.Syndromes.Has(partner) || slices.ContainsFunc(matchings, func(m []int) bool { return m[at] == c }) {
						continue
					}
					rival, taken := owner[partner]
					if taken && evict && !visited[partner] {
						visited[partner] = true
						taken = !augment(rival)
					}
					if !taken {
						owner[partner] = at
						matching[at] = c
						return true
					}
				}
			}
			return false
		}
		for at := range members {
			clear(visited)
			augment(at)
		}
		matchings = append(matchings, matching)
	}
	return matchings
}
