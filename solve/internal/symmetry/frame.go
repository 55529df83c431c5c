package symmetry

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"hatcheck/encode"
	"hatcheck/internal/group"
	"hatcheck/internal/group/canon"
)

const (
	// maxFramePoints bounds the frames that are sought, since all pairs of points are listed.
	maxFramePoints = 160
	// maxOrbitalsTried bounds the attempts at a frame, and frameBudget the steps of each.
	maxOrbitalsTried = 24
	frameBudget      = 1 << 20
)

// A frame is a graph on the points of an action, which the group keeps.
type frame struct {
	*action
	edges [][2]int32
}

// closestFrame joins points, one orbit of pairs at a time and the smallest first, until the
// graph has no more automorphisms than the group's order. In a product of complete graphs
// the smallest orbits join the values of a digit. The frame is nil if the points are too many.
func closestFrame(ctx context.Context, a *action, order *big.Int) (f *frame, exact bool) {
	if len(a.colours) <= maxFramePoints && !a.supportsDiffer() {
		a = a.withOrbitPoints()
	}
	if len(a.colours) > maxFramePoints {
		return nil, false
	}
	f = &frame{action: a}
	best, err := f.automorphisms(ctx)
	if err != nil {
		return nil, false
	}
	least, orbitals := best.Order(), a.orbitals()
	for _, pairs := range orbitals[:min(len(orbitals), maxOrbitalsTried)] {
		if least.Cmp(order) == 0 {
			break
		}
		trial := &frame{a, slices.Concat(f.edges, pairs)}
		if form, err := trial.automorphisms(ctx); err == nil && form.Order().Cmp(least) < 0 {
			f, least = trial, form.Order()
		}
	}
	f.joinLoneDigits()
	return f, least.Cmp(order) == 0
}

func (f *frame) automorphisms(ctx context.Context) (canon.Form, error) {
	w := canon.Workspace{Budget: frameBudget}
	return w.Canonical(ctx, canon.Graph{Colours: f.colours, Edges: f.edges})
}

// orbitals lists the orbits on pairs of points, smallest first.
func (a *action) orbitals() [][][2]int32 {
	n := int32(len(a.colours))
	pair := func(p, q int32) int32 { return n*max(p, q) + min(p, q) }
	forest := group.Forest(group.Identity(int(n * n)))
	for _, generator := range a.generators {
		for p := range n {
			for q := range p {
				forest.Merge(pair(p, q), pair(generator[p], generator[q]))
			}
		}
	}
	orbitals := make([][][2]int32, n*n)
	for p := range n {
		for q := range p {
			least := forest.Least(pair(p, q))
			orbitals[least] = append(orbitals[least], [2]int32{p, q})
		}
	}
	orbitals = slices.DeleteFunc(orbitals, func(pairs [][2]int32) bool { return pairs == nil })
	slices.SortStableFunc(orbitals, func(a, b [][2]int32) int { return cmp.Compare(len(a), len(b)) })
	return orbitals
}

// joinLoneDigits makes a clique of each orbit of points that has no edge, if every variable
// has just one of them. That changes no automorphism, and makes the digit one component.
func (f *frame) joinLoneDigits() {
	joined := map[int32]bool{}
	for _, e := range f.edges {
		joined[f.colours[e[0]]], joined[f.colours[e[1]]] = true, true
	}
	for _, colour := range slices.Compact(slices.Clone(f.colours)) {
		if joined[colour] || !f.isDigit(colour) {
			continue
		}
		first := int32(slices.Index(f.colours, colour))
		for p := first; int(p) < len(f.colours) && f.colours[p] == colour; p++ {
			for q := first; q < p; q++ {
				f.edges = append(f.edges, [2]int32{p, q})
			}
		}
	}
}

// isDigit reports whether each variable has one point of this colour, and some other point.
func (f *frame) isDigit(colour int32) bool {
	for _, support := range f.supports {
		values := 0
		for _, point := range support {
			if f.colours[point] == colour {
				values++
			}
		}
		if values != 1 || len(support) == 1 {
			return false
		}
	}
	return true
}

func (f *frame) group(name string) *encode.Group {
	g := f.action.group(name)
	g.Frame = &encode.Frame{
		Colours: f.colours, Edges: f.edges,
		Support: func(points []int32, variable int) []int32 { return append(points, f.supports[variable]...) },
	}
	return g
}

// withoutCheckDigit serves a frame with too many automorphisms because its last digit follows
// from the others. Binary codes of radius 1 have one: their symmetries mix the n places with
// the parity bit. It gives the frame of the other digits, with the order of its group, or nil
// unless all its automorphisms are symmetries.
func (f *frame) withoutCheckDigit(ctx context.Context, g *graph) (*frame, *big.Int) {
	points := int32(len(f.colours))
	components := group.Forest(group.Identity(int(points)))
	for _, e := range f.edges {
		components.Merge(e[0], e[1])
	}
	rest, number := &frame{action: &action{orbits: f.orbits}}, slices.Repeat([]int32{-1}, int(points))
	for p := range points {
		if components.Least(p) != components.Least(points-1) {
			number[p], rest.colours = int32(len(rest.colours)), append(rest.colours, f.colours[p])
		}
	}
	for _, e := range f.edges {
		if number[e[0]] >= 0 {
			rest.edges = append(rest.edges, [2]int32{number[e[0]], number[e[1]]})
		}
	}
	for _, support := range f.supports {
		rest.supports = append(rest.supports, slices.DeleteFunc(group.Product(number, support), func(p int32) bool { return p < 0 }))
	}
	if len(rest.edges) == 0 || !rest.supportsDiffer() {
		return nil, nil
	}
	form, err := rest.automorphisms(ctx)
	if err != nil || len(form.Generators) == 0 {
		return nil, nil
	}
	onVariables := rest.onVariables()
	for _, generator := range form.Generators {
		if images := onVariables(generator); images == nil || !g.keeps(images) {
			return nil, nil
		}
		rest.generators = append(rest.generators, generator)
	}
	return rest, form.Order()
}
