package encode

import "hatcheck/claim"

// rainbow has a variable for each edge, colour by colour.
func rainbow(q claim.Rainbow, p *Problem) error {
	p.Decode = func(x claim.Assignment) claim.Witness {
		var matching claim.Matching
		for colour := range q.Cycles {
			for _, edge := range q.Edges(colour) {
				if x[0] {
					matching = append(matching, edge)
				}
				x = x[1:]
			}
		}
		return matching
	}
	return nil
}
