package question

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/equivalent"
	"hatcheck/internal/affine"
)

// A lattice is the space of the pairings of a torus or a board.
type lattice struct{ claim.Pairing }

// Same compares the boxes, and the directions up to sign and order.
func (q lattice) Same(other equivalent.Space) bool {
	r, ok := other.(lattice)
	if !ok {
		return false
	}
	lines := func(directions []claim.Vector) (names []string) {
		for _, v := range directions {
			names = append(names, max(v.String(), v.Plus(-2, v).String()))
		}
		slices.Sort(names)
		return names
	}
	return slices.Equal(q.Torus, r.Torus) && slices.Equal(q.Board, r.Board) && slices.Equal(lines(q.Directions), lines(r.Directions))
}

// Compare tries every point symmetry, and on a torus every translation after it.
func (l lattice) Compare(ctx context.Context, first, second claim.Witness) (*equivalent.Verdict, error) {
	q, from, to := l.Pairing, first.(claim.Pairs), second.(claim.Pairs)
	box := q.Box()
	steps := make([]claim.Vector, box.Cells()) // from each cell to its partner
	for _, pair := range to {
		for i, cell := range pair {
			steps[box.Index(cell)] = pair[1-i].Plus(-1, cell)
		}
	}
	matrices, _ := affine.PointSymmetries(q)
	verdict := &equivalent.Verdict{Group: affine.PairingName(q, matrices)}
	if len(from) != len(to) {
		return verdict, nil
	}
	for _, m := range matrices {
		shifts := box.Cells()
		if q.Board != nil {
			shifts = 1
		}
		for i := range shifts {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			shift := box.Cell(i)
			if q.Board != nil {
				shift = m.Corner(box)
			}
			lost := func(pair [2]claim.Vector) bool {
				return !slices.Equal(steps[box.Index(m.Times(pair[0]).Plus(1, shift))], m.Times(pair[1].Plus(-1, pair[0])))
			}
			if !slices.ContainsFunc(from, lost) {
				verdict.Map = cellMap(m, shift)
				return verdict, nil
			}
		}
	}
	return verdict, nil
}

func cellMap(columns affine.Matrix, shift claim.Vector) *equivalent.Map {
	m := &equivalent.Map{Shift: shift}
	var rows []string
	for i := range columns {
		var row claim.Vector
		for _, column := range columns {
			row = append(row, column[i])
		}
		m.Matrix, rows = append(m.Matrix, row), append(rows, row.String())
	}
	m.Words = fmt.Sprintf("Move each cell x to Mx + (%s), where M has the rows %s.", shift, strings.Join(rows, " and "))
	return m
}
