package encode

import "hatcheck/claim"

// rooms begins with a variable for each logician, view and room. A model of one
// placement alone has no solution to decode.
func rooms(q claim.Rooms, p *Problem) error {
	p.Decode = func(x claim.Assignment) claim.Witness {
		placements, _ := q.Placements()
		table, views := make(claim.RoomTable, q.N), placements/q.K
		for i, goes := range x[:q.N*views*q.Rooms] {
			if logician := i / q.Rooms / views; goes {
				table[logician] = append(table[logician], i%q.Rooms)
			}
		}
		return table
	}
	return nil
}
