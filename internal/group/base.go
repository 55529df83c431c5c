package group

import (
	"context"
	"slices"
)

// A Layer is one step of a stabiliser chain. Each element of the group is, in just one
// way, a product that takes one member of To from each layer, the last layer's first.
type Layer struct {
	// Base is fixed by all later layers, and Orbit lists its images, Base first.
	Base  int32
	Orbit []int32
	// To holds, for each point of Orbit, an element that takes Base there.
	To []Permutation
}

// Layers gives the chain that fixes the points in the given order, which must list them all.
// The layers from any point on are thus a chain of the stabiliser of the points before it.
func Layers(ctx context.Context, generators []Permutation, order []int32) ([]Layer, error) {
	c := &Chain{points: len(order)}
	for _, base := range order {
		c.addLevel(base)
	}
	if err := c.complete(ctx, generators); err != nil {
		return nil, err
	}
	var layers []Layer
	for _, l := range c.levels {
		layers = append(layers, Layer{l.base, l.orbit, l.to})
	}
	return slices.DeleteFunc(layers, func(l Layer) bool { return len(l.Orbit) == 1 }), nil
}
