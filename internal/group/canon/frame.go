package canon

import "context"

// A Frame is a graph whose automorphisms act on variables, each of which is named by
// a set of points of its own. An encode.Frame converts to it.
type Frame struct {
	Colours []int32
	Edges   [][2]int32
	Support func(points []int32, variable int) []int32
}

// A Mark gives the variable at an index a colour, from 0 up.
type Mark struct{ Variable, Colour int32 }

// Stabiliser computes the form of a coloured set of distinct variables. Its
// Generators and Labelling are on the frame's points, and its Order is that of the
// stabiliser. If two sets have the same Key, Map of their labellings is an
// automorphism of the frame that takes the one to the other.
func (w *Workspace) Stabiliser(ctx context.Context, f Frame, marks []Mark) (Form, error) {
	g := &w.marked
	g.Colours = append(g.Colours[:0], f.Colours...)
	g.Edges = append(g.Edges[:0], f.Edges...)
	var unused int32
	for _, colour := range f.Colours {
		unused = max(unused, colour+1)
	}
	for _, mark := range marks {
		w.support = f.Support(w.support[:0], int(mark.Variable))
		for _, point := range w.support {
			g.Edges = append(g.Edges, [2]int32{point, int32(len(g.Colours))})
		}
		g.Colours = append(g.Colours, unused+mark.Colour)
	}
	form, err := w.Canonical(ctx, *g)
	for i, generator := range form.Generators {
		form.Generators[i] = generator[:len(f.Colours)]
	}
	if err == nil {
		form.Labelling = form.Labelling[:len(f.Colours)]
	}
	return form, err
}
