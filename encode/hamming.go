package encode

import (
	"fmt"

	"hatcheck/claim"
	"hatcheck/internal/group"
)

// hammingGroup permutes the digits of words of length n in base q, and the q values
// of each digit. The point q·i + a stands for "digit i, of place value q^i, is a".
// A word is the variable at its own index.
func hammingGroup(n, q int) *Group {
	swap := func(a int) int { // of 0 and 1
		if a < 2 {
			return 1 - a
		}
		return a
	}
	g := &Group{Points: n * q, Frame: &Frame{Colours: make([]int32, n*q)}}
	add := func(image func(i, a int) (int, int)) {
		g.Generators = append(g.Generators, group.Tabulate(n*q, func(point int) int {
			i, a := image(point/q, point%q)
			return q*i + a
		}))
	}
	onFirstDigit := func(image func(int) int) {
		add(func(i, a int) (int, int) {
			if i == 0 {
				return i, image(a)
			}
			return i, a
		})
	}
	onFirstDigit(swap)
	if q > 2 {
		onFirstDigit(func(a int) int { return (a + 1) % q })
	}
	if n > 1 {
		add(func(i, a int) (int, int) { return swap(i), a })
	}
	if n > 2 {
		add(func(i, a int) (int, int) { return (i + 1) % n, a })
	}
	for point := range int32(n * q) {
		for other := point - point%int32(q); other < point; other++ {
			g.Frame.Edges = append(g.Frame.Edges, [2]int32{other, point})
		}
	}
	g.Frame.Support = func(points []int32, word int) []int32 {
		for i := range n {
			points, word = append(points, int32(q*i+word%q)), word/q
		}
		return points
	}
	place := []int32{1}
	for range n {
		place = append(place, place[len(place)-1]*int32(q))
	}
	g.OnVariables = func(element Permutation) Permutation {
		worth := func(point int) int32 { return element[point] % int32(q) * place[element[point]/int32(q)] }
		images := make(Permutation, 1, place[n])
		for i := range n {
			images[0] += worth(q * i)
		}
		for i := range n {
			for a := 1; a < q; a++ {
				change := worth(q*i+a) - worth(q*i)
				for _, image := range images[:place[i]] {
					images = append(images, image+change)
				}
			}
		}
		return images
	}
	return g
}

// cubeGroup holds the 2^n·n! symmetries of the n-cube.
func cubeGroup(n int) *Group {
	g := hammingGroup(n, 2)
	g.Cube = n
	g.Name = fmt.Sprintf("the translations and coordinate permutations of the %d-cube", n)
	g.compact = func(element Permutation) []int64 {
		numbers := make([]int64, n+1)
		for i := range n {
			bit, flipped := int64(element[2*i]/2), int64(element[2*i]%2)
			numbers[0] |= flipped << bit
			numbers[i+1] = bit
		}
		return numbers
	}
	return g
}

// onCube completes a problem that has one variable for each vertex of the n-cube.
func onCube(n int, p *Problem) error {
	p.Group = cubeGroup(n)
	p.Decode = func(x claim.Assignment) claim.Witness {
		set, _ := claim.NewVertexSet(n) // a cube whose rows fit is small enough
		for v, member := range x {
			if member {
				set.Add(claim.Vertex(v))
			}
		}
		return set
	}
	return nil
}
