// Package group is the home of permutation groups and their orbits.
//
// A group is given by generators, and there are three ways to hold more of it. Orbits
// is the partition of the points, and Tree is one orbit with the way to each member. A
// Subgroup lists its elements, so it must be small. A Chain holds a group of any order by
// the Schreier–Sims algorithm, and draws elements that normalise a Subgroup.
//
// The package canon, below this one, finds the automorphisms and canonical forms of graphs.
package group

// A Permutation of 0..n−1 holds the image of i at index i.
type Permutation []int32

// Tabulate lists a bijection of 0..n−1.
func Tabulate(n int, image func(int) int) Permutation {
	a := make(Permutation, n)
	for p := range a {
		a[p] = int32(image(p))
	}
	return a
}

// Identity fixes each of n points.
func Identity(n int) Permutation {
	a := make(Permutation, n)
	for p := range a {
		a[p] = int32(p)
	}
	return a
}

// Product is the permutation "first b, then a".
func Product(a, b Permutation) Permutation { return compose(make(Permutation, len(b)), a, b) }

// compose stores Product(a, b) in product, which may be b itself.
func compose(product, a, b Permutation) Permutation {
	for p, image := range b {
		product[p] = a[image]
	}
	return product
}

// Inverse undoes a.
func Inverse(a Permutation) Permutation {
	b := make(Permutation, len(a))
	for p, image := range a {
		b[image] = int32(p)
	}
	return b
}

// firstMoved gives the least point that is not fixed, or −1.
func firstMoved(a Permutation) int32 {
	for p, image := range a {
		if int(image) != p {
			return int32(p)
		}
	}
	return -1
}
