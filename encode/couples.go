package encode

import (
	"slices"

	"hatcheck/claim"
)

// couples has P variables for each distinct difference, in increasing order: one for
// each residue at which a pair of that difference may start.
func couples(q claim.Couples, p *Problem) error {
	p.Group = couplesGroup(q)
	p.Decode = func(x claim.Assignment) claim.Witness {
		starts, distinct := map[int][]int{}, distinctDifferences(q)
		for i, chosen := range x {
			if d := distinct[i/q.P]; chosen {
				starts[d] = append(starts[d], i%q.P)
			}
		}
		var selection claim.Selection
		for _, d := range q.Differences {
			if d = q.Residue(d); len(starts[d]) > 0 {
				selection = append(selection, [2]int{starts[d][0], q.Residue(starts[d][0] + d)})
				starts[d] = starts[d][1:]
			}
		}
		return selection
	}
	return nil
}

func distinctDifferences(q claim.Couples) []int {
	distinct := make([]int, len(q.Differences))
	for i, d := range q.Differences {
		distinct[i] = q.Residue(d)
	}
	slices.Sort(distinct)
	return slices.Compact(distinct)
}
