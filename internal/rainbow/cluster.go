// Package rainbow finds structure in a graph that is coloured by cycles, for those who prove
// that it has no rainbow perfect matching and those who draw it.
package rainbow

import "slices"

// A Cluster is 2k + 1 vertices that hold k whole cycles. Their edges in a rainbow perfect
// matching leave just one of its vertices, so to the other colours it is a single vertex.
type Cluster struct{ Vertices, Colours []int }

// maxClustered bounds the colours of a graph whose clusters are sought, since that takes
// quadratic time and memory. No counterexample that can be asked for has more.
const maxClustered = 256

// Clusters finds disjoint clusters, the smallest first, in a graph that meets the
// hypotheses and whose vertices are numbered from 0.
//
// Let each colour own two of its vertices. A cluster's colours then own all its vertices but
// one, so it is what one of those colours reaches without asking for that one's owner.
func Clusters(cycles [][]int) (disjoint []Cluster) {
	if len(cycles) > maxClustered {
		return nil
	}
	owner := owners(cycles)
	var all []Cluster
	for colour, cycle := range cycles {
		for _, spare := range cycle {
			if c := reach(cycles, owner, colour, spare); len(c.Vertices) == 2*len(c.Colours)+1 && len(c.Colours) < len(cycles)-1 {
				all = append(all, c)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Cluster) int { return len(a.Colours) - len(b.Colours) })
	taken := make([]bool, len(owner))
	for _, c := range all {
		if slices.ContainsFunc(c.Vertices, func(v int) bool { return taken[v] }) {
			continue
		}
		for _, v := range c.Vertices {
			taken[v] = true
		}
		disjoint = append(disjoint, c)
	}
	return disjoint
}

func reach(cycles [][]int, owner []int, first, spare int) Cluster {
	c, hasVertex, hasColour := Cluster{Colours: []int{first}}, make([]bool, len(owner)), make([]bool, len(cycles))
	hasColour[first] = true
	for i := 0; i < len(c.Colours); i++ {
		for _, v := range cycles[c.Colours[i]] {
			if !hasVertex[v] {
				hasVertex[v] = true
				c.Vertices = append(c.Vertices, v)
			}
			if v != spare && !hasColour[owner[v]] {
				hasColour[owner[v]] = true
				c.Colours = append(c.Colours, owner[v])
			}
		}
	}
	return c
}

// owners gives each colour two of its vertices, by augmenting paths. The graph is regular,
// so by Hall's theorem every vertex gets an owner.
func owners(cycles [][]int) []int {
	owner, asked := slices.Repeat([]int{-1}, 2*len(cycles)), make([]bool, 2*len(cycles))
	var gain func(colour int) bool
	gain = func(colour int) bool {
		for _, v := range cycles[colour] {
			if asked[v] || owner[v] == colour {
				continue
			}
			asked[v] = true
			if owner[v] < 0 || gain(owner[v]) {
				owner[v] = colour
				return true
			}
		}
		return false
	}
	for turn := range owner {
		clear(asked)
		gain(turn / 2)
	}
	return owner
}
