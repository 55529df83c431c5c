package group

// A Forest is a partition of 0..n−1 whose classes can be merged: a union–find forest. Each
// point holds its parent, which is never a greater point. Forest(Identity(n)) is discrete.
type Forest []int32

// Least is the least point in the class of p.
func (f Forest) Least(p int32) int32 {
	for f[p] != p {
		f[p] = f[f[p]]
		p = f[p]
	}
	return p
}

// Merge unites the classes of two points.
func (f Forest) Merge(p, q int32) {
	if f[p] != f[q] {
		p, q = f.Least(p), f.Least(q)
		f[max(p, q)] = min(p, q)
	}
}

// Orbits is a partition of the points 0..n−1, which are mostly the variables of a model.
type Orbits struct {
	// Of numbers the orbit of each point, in order of their least members.
	Of    []int32
	Count int
}

// Singletons are the orbits of the trivial group.
func Singletons(points int) Orbits { return Orbits{Identity(points), points} }

// Join gives the orbits when one more permutation acts.
func (o Orbits) Join(a Permutation) Orbits {
	forest := Forest(Identity(o.Count))
	for p, image := range a {
		forest.Merge(o.Of[p], o.Of[image])
	}
	joined := Orbits{Of: make([]int32, len(o.Of))}
	// Each parent comes before its children, so the forest can be overwritten by the new numbers.
	number := []int32(forest)
	for orbit, parent := range forest {
		if int(parent) == orbit {
			number[orbit] = int32(joined.Count)
			joined.Count++
		} else {
			number[orbit] = number[parent]
		}
	}
	for p, orbit := range o.Of {
		joined.Of[p] = number[orbit]
	}
	return joined
}

// Lift gives each point the value of its orbit.
func (o Orbits) Lift(y []bool) []bool {
	x := make([]bool, len(o.Of))
	for v, orbit := range o.Of {
		x[v] = y[orbit]
	}
	return x
}

// Project inverts Lift.
func (o Orbits) Project(x []bool) []bool {
	y := make([]bool, o.Count)
	for v, orbit := range o.Of {
		y[orbit] = x[v]
	}
	return y
}

// A Tree is the orbit of one object, of any type, with the way to each member: a Schreier tree.
type Tree[T comparable] struct {
	// Members starts with the root, and Index gives the place of each.
	Members []T
	Index   map[T]int
	// Links says how each member but the root was reached.
	Links []Link
}

// A Link says that a member is the image, under a Generator, of the earlier one at the index From.
type Link struct{ From, Generator int }

// NewTree lists the orbit of root, breadth first, under generators that are numbered from 0.
func NewTree[T comparable](root T, generators int, image func(generator int, member T) T) *Tree[T] {
	t := &Tree[T]{Members: []T{root}, Index: map[T]int{root: 0}, Links: []Link{{}}}
	for from := 0; from < len(t.Members); from++ {
		for g := range generators {
			next := image(g, t.Members[from])
			if _, known := t.Index[next]; !known {
				t.Index[next] = len(t.Members)
				t.Members = append(t.Members, next)
				t.Links = append(t.Links, Link{from, g})
			}
		}
	}
	return t
}
