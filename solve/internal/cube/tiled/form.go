// Package tiled looks for regular partitions of cubes that are too large for their rows,
// among the fibred sets with blocks of two whose fibres are empty, half full or full.
//
// The search is then in a base cube of half the dimension. It first finds a filling, which
// says how full each fibre is, and then splits the half full points into tiles: faces whose
// points share an equation. docs/perfect.md shows why that is enough.
package tiled

import (
	"strings"

	"hatcheck/claim"
)

// maxBase bounds the base cube, whose faces are all listed.
const maxBase = 12

// A Form is the shape of the tiled sets that would answer a question.
type Form struct {
	claim.Partition
	// Base is the dimension of the base cube, and Tile that of the tiles.
	Base, Tile int
}

// FormOf chooses the form. A larger base and smaller tiles lose nothing. There is none where
// a filling would have to beat the bound of Fon-Der-Flaass for two values.
func FormOf(q claim.Partition) (Form, bool) {
	m, w := min(q.N/2, maxBase), (q.D1+q.D2)/2
	return Form{q, m, max(w+m-q.N, 0)}, (q.D1+q.D2)%4 == 0 && m <= w && 3*w <= 4*m
}

// own is how often a point's own halves count in its row.
func (f Form) own() int { return (f.D1+f.D2)/2 - f.Base }

// A filling has two variables for each point in turn: "at least half full", and "full".
type filling []bool

func (x filling) empty(p int32) bool { return !x[2*p] }
func (x filling) half(p int32) bool  { return x[2*p] && !x[2*p+1] }

// fillings says that there are d1 halves on and around each point.
func (f Form) fillings() *claim.Model {
	model := &claim.Model{Vars: 2 << f.Base}
	halves := func(coef, p int) []claim.Term {
		return []claim.Term{{Coef: int64(coef), Var: claim.Var(2*p + 1)}, {Coef: int64(coef), Var: claim.Var(2*p + 2)}}
	}
	for p := range 1 << f.Base {
		around := halves(f.own(), p)
		for i := range f.Base {
			around = append(around, halves(1, p^1<<i)...)
		}
		model.Rows = append(model.Rows, claim.Exactly(around, int64(f.D1)), claim.Clause(claim.Lit(2*p+1), -claim.Lit(2*p+2)))
	}
	return model
}

// recipe gives the points of a tile the equation of the doubling step. It takes the first
// of each pair, the second of the pairs along the tile, and a spare coordinate for each
// dimension that the tile lacks.
func (f Form) recipe(x filling, tiles []face) claim.Recipe {
	equations, spare := make([][]claim.Equation, 1<<f.Base), f.own()-f.Tile
	for _, tile := range tiles {
		pairs := strings.NewReplacer("0", "10", "1", "11").Replace(claim.Vertex(tile.along).Word(f.Base))
		for p := range tile.points {
			equations[p] = []claim.Equation{{Mask: pairs + strings.Repeat("1", spare) + strings.Repeat("0", f.N-len(pairs)-spare)}}
		}
	}
	set := claim.Fibred{D1: f.D1, D2: f.D2, Blocks: f.Base, Block: 2, Spare: f.N - 2*f.Base}
	for p := range int32(1) << f.Base {
		if !x.empty(p) {
			set.Fibres = append(set.Fibres, claim.Fibre{Point: claim.Vertex(p).Word(f.Base), Equations: equations[p]})
		}
	}
	return claim.Recipe{Fibred: &set}
}
