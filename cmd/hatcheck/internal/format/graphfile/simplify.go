package graphfile

import (
	"slices"

	"hatcheck/internal/textfile"
)

// simplify drops loops and repeated edges, in place, and keeps the order of the rest.
func simplify(f *textfile.File, order int, listed [][2]int) ([][2]int, error) {
	// Chain the edges by their lower end, so that each chain can be checked against one array.
	const end = -1
	first, next := slices.Repeat([]int32{end}, order), make([]int32, len(listed))
	for i, e := range slices.Backward(listed) {
		listed[i] = [2]int{min(e[0], e[1]), max(e[0], e[1])}
		lower := listed[i][0]
		next[i], first[lower] = first[lower], int32(i)
	}
	joinedTo := slices.Repeat([]int32{end}, order)
	for u := range order {
		for i := first[u]; i != end; i = next[i] {
			v := listed[i][1]
			if joinedTo[v] == int32(u) {
				listed[i][1] = u // a loop, which is dropped below
			}
			joinedTo[v] = int32(u)
		}
	}
	edges := slices.DeleteFunc(listed, func(e [2]int) bool { return e[0] == e[1] })
	if dropped := len(listed) - len(edges); dropped > 0 {
		f.Notef("%s has loops or repeated edges, %d in all, which were dropped.", f.Name, dropped)
	}
	if len(edges) > maxEdges {
		return nil, tooLarge(f)
	}
	if edges == nil {
		edges = [][2]int{}
	}
	return edges, f.Stopped()
}
