package encode

import (
	"fmt"
	"slices"

	"hatcheck/claim"
)

// hats with more than two colours has a variable for each placement, "it wins", and
// then for each placement and player, "the player is right there".
func hats(q claim.Hats, p *Problem) error {
	if q.Colors == 2 {
		return setOfVertices(claim.Dominate{N: q.N, K: q.K}, p)
	}
	placements := int(q.Placements().Int64())
	p.Group = colouredGroup(q, placements)
	p.Decode = func(x claim.Assignment) claim.Witness {
		strategy := make(claim.Strategy, q.N)
		for player := range strategy {
			strategy[player] = slices.Repeat([]int{claim.Pass}, placements/q.Colors)
			for v := range placements {
				if view, own := q.View(v, player); x[placements+v*q.N+player] {
					strategy[player][view] = own
				}
			}
		}
		return strategy
	}
	return nil
}

// colouredGroup permutes the players, and each player's colours. It adds one point
// for each digit to the Hamming group, so that a support can name a player.
func colouredGroup(q claim.Hats, placements int) *Group {
	words := hammingGroup(slices.Repeat(claim.Space{q.Colors}, q.N))
	digit := func(player int) int { return q.N - 1 - player } // and its own inverse
	g := &Group{
		Name:   fmt.Sprintf("the permutations of the %d players and of each one's %d colours", q.N, q.Colors),
		Points: words.Points + q.N,
		Frame:  &Frame{Colours: append(words.Frame.Colours, slices.Repeat([]int32{1}, q.N)...)},
	}
	for point := range words.Points {
		g.Frame.Edges = append(g.Frame.Edges, [2]int32{int32(point), int32(words.Points + point/q.Colors)})
	}
	for _, element := range words.Generators {
		for i := range q.N {
			element = append(element, int32(words.Points)+element[i*q.Colors]/int32(q.Colors))
		}
		g.Generators = append(g.Generators, element)
	}
	g.Frame.Support = func(points []int32, variable int) []int32 {
		if right := variable - placements; right >= 0 {
			points, variable = append(points, int32(words.Points+digit(right%q.N))), right/q.N
		}
		return words.Frame.Support(points, variable)
	}
	g.OnVariables = func(element Permutation) Permutation {
		images := words.OnVariables(element)
		for _, v := range images[:placements] {
			for player := range q.N {
				moved := digit(int(element[words.Points+digit(player)]) - words.Points)
				images = append(images, int32(placements+int(v)*q.N+moved))
			}
		}
		return images
	}
	return g
}
