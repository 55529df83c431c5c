package encode

import (
	"hatcheck/certify"
	"hatcheck/claim"
)

func pairing(q claim.Pairing, p *Problem) error {
	if q.Board != nil {
		return board(q, p)
	}
	return torus(q, p)
}

// torus has a variable for each direction and cell: "it is paired with the next".
func torus(q claim.Pairing, p *Problem) error {
	cells := q.Torus.Cells()
	p.Group = torusGroup(q)
	p.Decode = decodePairs(func(variable int) [2]claim.Vector {
		cell := q.Torus.Cell(variable % cells)
		return [2]claim.Vector{cell, cell.Plus(1, q.Directions[variable/cells])}
	})
	return nil
}

// board has a variable for each two cells that share a run.
func board(q claim.Pairing, p *Problem) error {
	candidates, err := certify.BoardPairs(q)
	if err != nil {
		return err
	}
	p.Group = boardGroup(q, candidates)
	p.Decode = decodePairs(func(variable int) [2]claim.Vector {
		return [2]claim.Vector{q.Board.Cell(candidates[variable][0]), q.Board.Cell(candidates[variable][1])}
	})
	return nil
}

func decodePairs(pair func(variable int) [2]claim.Vector) func(claim.Assignment) claim.Witness {
	return func(x claim.Assignment) claim.Witness {
		pairs := claim.Pairs{}
		for variable, chosen := range x {
			if chosen {
				pairs = append(pairs, pair(variable))
			}
		}
		return pairs
	}
}
