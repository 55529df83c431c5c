package bnb

import (
	"context"
	"math/bits"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

const (
	// maxConflictLiterals bounds the conflict graph, which is held as a matrix of bits.
	maxConflictLiterals = 1 << 13
	// maxConflicts bounds its edges, which are listed without a pause.
	maxConflicts = 1 << 17
	// maxCliqueWork bounds the search for cliques, in words of that matrix, to about a tenth of a second.
	maxCliqueWork = 1 << 26
)

// A conflictGraph joins two literals if a clause of two says that they are not both true.
type conflictGraph struct {
	literals   []claim.Lit
	neighbours []bitset
	// rows holds the model's row for each edge, with its lesser end first.
	rows map[[2]int]int
	// covered marks the edges that lie in a clique.
	covered []bitset
	work    int
}

type bitset []uint64

func (s bitset) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s bitset) has(i int) bool { return s[i/64]>>(i%64)&1 == 1 }

// common counts the members of both sets.
func (s bitset) common(other bitset) (count int) {
	for i, word := range s {
		count += bits.OnesCount64(word & other[i])
	}
	return count
}

// withCliques is the system in which each clause of two literals is replaced by a clique that
// contains it: at most one of the clique's literals is true. Codes, independent sets and
// pigeons are often stated by pairs, whose LP is both large and weak.
func withCliques(ctx context.Context, s *system) (*system, error) {
	g, ends := conflictsOf(s.model)
	if g == nil {
		return s, nil
	}
	tight, base := *s, *s.model
	tight.base, tight.rows, tight.derivations = &base, nil, nil
	for i := range s.rows {
		c := s.cut(i)
		if edge, isEdge := ends[i]; isEdge && g.covered[edge[0]].has(edge[1]) {
			continue
		} else if isEdge && g.work < maxCliqueWork {
			if err := scheduler.Yield(ctx); err != nil {
				return nil, err
			}
			c = g.atMostOne(g.grow(edge[0], edge[1]))
		}
		tight.rows, tight.derivations = append(tight.rows, c.row), append(tight.derivations, c.derive)
	}
	base.Rows = tight.rows
	return &tight, nil
}

// conflictsOf also gives the ends of each row that is an edge. The graph is nil if it is too
// large, or too small for a triangle.
func conflictsOf(model *claim.Model) (g *conflictGraph, ends map[int][2]int) {
	g, ends = &conflictGraph{rows: map[[2]int]int{}}, map[int][2]int{}
	vertices := map[claim.Lit]int{}
	for i, row := range model.Rows {
		if !isPairClause(row) {
			continue
		}
		var edge [2]int
		for k, t := range row.Terms {
			literal := -claim.Lit(t.Coef) * t.Var.Lit()
			if _, known := vertices[literal]; !known {
				vertices[literal] = len(g.literals)
				g.literals = append(g.literals, literal)
			}
			edge[k] = vertices[literal]
		}
		if len(g.literals) > maxConflictLiterals || len(ends) == maxConflicts {
			return nil, nil
		}
		ends[i], g.rows[edgeOf(edge[0], edge[1])] = edge, i
	}
	if len(ends) < 3 {
		return nil, nil
	}
	for range g.literals {
		words := (len(g.literals) + 63) / 64
		g.neighbours, g.covered = append(g.neighbours, make(bitset, words)), append(g.covered, make(bitset, words))
	}
	for _, edge := range ends {
		g.neighbours[edge[0]].add(edge[1])
		g.neighbours[edge[1]].add(edge[0])
	}
	return g, ends
}

func isPairClause(row claim.Row) bool {
	least, _ := claim.Range(row.Terms)
	return len(row.Terms) == 2 && !row.Equal && abs(row.Terms[0].Coef) == 1 && abs(row.Terms[1].Coef) == 1 && row.Bound == least+1
}

func edgeOf(u, v int) [2]int { return [2]int{min(u, v), max(u, v)} }

// grow extends an edge to a maximal clique. It takes next the vertex that keeps the most
// candidates, and of those one whose edge to u is not yet covered.
func (g *conflictGraph) grow(u, v int) []int {
	clique, candidates := []int{u}, slices.Clone(g.neighbours[u])
	for next := v; next >= 0; {
		for _, member := range clique {
			g.covered[member].add(next)
			g.covered[next].add(member)
		}
		clique = append(clique, next)
		for i := range candidates {
			candidates[i] &= g.neighbours[next][i]
		}
		next = g.bestCandidate(candidates, u)
	}
	return clique
}

// bestCandidate is −1 if there is none.
func (g *conflictGraph) bestCandidate(candidates bitset, first int) int {
	best, highest := -1, -1
	for i, word := range candidates {
		for ; word != 0; word &= word - 1 {
			w := 64*i + bits.TrailingZeros64(word)
			merit := 2 * candidates.common(g.neighbours[w])
			if !g.covered[first].has(w) {
				merit++
			}
			if merit > highest {
				best, highest = w, merit
			}
			g.work += len(candidates)
		}
	}
	g.work += len(candidates)
	return best
}

// atMostOne derives a clique's row one vertex at a time. For k vertices and one more, k − 1
// times their row and the k new edges add up to k·Σ ≤ 2k − 1, which rounds to Σ ≤ 1.
func (g *conflictGraph) atMostOne(clique []int) cut {
	var negated []claim.Lit
	for _, vertex := range clique {
		negated = append(negated, -g.literals[vertex])
	}
	row := claim.Clause(negated...)
	row.Bound += int64(len(clique) - 2)
	return cut{row, func(p *proof) claim.ID {
		fact := claim.RowID(g.rows[edgeOf(clique[0], clique[1])])
		for k := 2; k < len(clique); k++ {
			parts := []claim.Part{{Times: int64(k - 1), Fact: fact}}
			for _, vertex := range clique[:k] {
				parts = append(parts, claim.Part{Times: 1, Fact: claim.RowID(g.rows[edgeOf(vertex, clique[k])])})
			}
			fact = p.Sum(parts, int64(k))
		}
		return fact
	}}
}
