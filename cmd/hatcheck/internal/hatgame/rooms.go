package hatgame

import (
	"slices"

	"hatcheck/claim"
)

// ChooseRooms gives the room to which a verified strategy sends each logician.
func ChooseRooms(q claim.Rooms, strategy claim.Witness, hats []int) ([]int, error) {
	if len(hats) != q.N {
		return nil, claim.Inputf("there are %d logicians, but %d hats were given", q.N, len(hats))
	}
	if slices.Min(hats) < 0 || slices.Max(hats) >= q.K {
		return nil, claim.Inputf("each colour must lie between 0 and %d", q.K-1)
	}
	sum, placement := 0, 0 // the placement overflows only where there is no table
	for _, colour := range hats {
		sum, placement = sum+colour, placement*q.K+colour
	}
	rooms := make([]int, q.N)
	for i, own := range hats {
		if table, ok := strategy.(claim.RoomTable); ok {
			view, _ := q.Hats().View(placement, i)
			rooms[i] = table[i][view]
		} else if strategy == claim.RoomOfSum {
			rooms[i] = (sum - own) % q.K
		} else {
			rooms[i] = i
		}
	}
	return rooms, nil
}
