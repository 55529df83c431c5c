package affine

import (
	"math/big"
	"slices"

	"hatcheck/claim"
)

// Past these limits, the only point symmetries are taken to be x ↦ x and x ↦ −x.
const (
	maxDirections = 256
	maxDimension  = 8
	maxEntry      = 1 << 16 // keeps the products of a search far inside 64 bits
	maxSteps      = 1 << 20
	maxOrder      = 1 << 13
)

// A Matrix holds the images of the unit vectors.
type Matrix []claim.Vector

// Times is the image of a vector.
func (m Matrix) Times(v claim.Vector) claim.Vector {
	image := make(claim.Vector, len(v))
	for j, column := range m {
		for i, entry := range column {
			image[i] += entry * v[j]
		}
	}
	return image
}

// Scalar is the matrix of x ↦ factor·x.
func Scalar(dimension, factor int) Matrix {
	m := make(Matrix, dimension)
	for i := range m {
		m[i] = make(claim.Vector, dimension)
		m[i][i] = factor
	}
	return m
}

// Corner is the shift after which a point symmetry of a board takes it to itself.
func (m Matrix) Corner(board claim.Box) claim.Vector {
	shift := m.Times(board.Cell(board.Cells() - 1))
	for i, c := range shift {
		shift[i] = max(-c, 0)
	}
	return shift
}

// PointSymmetries lists the integer matrices that permute the directions up to sign and
// preserve the period, or the shape of the board. The axes that the directions do not
// span must be permuted too, which keeps the group finite.
func PointSymmetries(q claim.Pairing) (all, generators []Matrix) {
	if s, ok := newSearch(q); ok && s.extend(nil) {
		return s.result()
	}
	d := len(q.Box())
	return []Matrix{Scalar(d, 1), Scalar(d, -1)}, []Matrix{Scalar(d, -1)}
}

// A search tries all images of a basis among the signed directions and axes.
type search struct {
	q       claim.Pairing
	vectors []claim.Vector
	index   map[uint64]int // by digest
	// A symmetry preserves roles, which say whether a vector is a direction or an axis,
	// and whether the sum of two vectors is among the vectors.
	roles, sums []int
	adds        [][]bool

	basis       []int
	inverse     Matrix // of the basis, times the denominator
	denominator int

	steps    int
	matrices []Matrix
	images   [][]int // of the vectors, under each matrix
}

// digest is linear, so that sums of vectors need not be formed. Every match that
// matters is compared in full.
func digest(v claim.Vector) (sum uint64) {
	for _, c := range v {
		sum = sum*0x9e3779b97f4a7c15 + uint64(c)
	}
	return sum
}

func newSearch(q claim.Pairing) (*search, bool) {
	d := len(q.Box())
	large := func(v claim.Vector) bool { return max(slices.Max(v), -slices.Min(v)) > maxEntry }
	if d > maxDimension || len(q.Directions) > maxDirections || slices.ContainsFunc(q.Directions, large) {
		return nil, false
	}
	s := &search{q: q, index: map[uint64]int{}}
	const direction, axis = 1, 2
	for _, v := range q.Directions {
		s.add(v, direction)
	}
	units := Scalar(d, 1)
	spanning, _ := reduce(q.Directions)
	for _, unit := range units {
		vectors := []claim.Vector{unit}
		for _, i := range spanning {
			vectors = append(vectors, q.Directions[i])
		}
		if independent, _ := reduce(vectors); q.Board != nil || len(independent) == len(vectors) {
			s.add(unit, axis)
		}
	}
	for _, u := range s.vectors {
		adds, sums := make([]bool, len(s.vectors)), 0
		for j, v := range s.vectors {
			_, adds[j] = s.index[digest(u)+digest(v)]
			if adds[j] {
				sums++
			}
		}
		s.adds = append(s.adds, adds)
		s.sums = append(s.sums, sums)
	}
	var rows [][]*big.Rat
	s.basis, rows = reduce(slices.Concat(s.vectors, units))
	return s, s.invert(rows)
}

func (s *search) add(v claim.Vector, role int) {
	for _, signed := range []claim.Vector{v, v.Plus(-2, v)} {
		if _, known := s.index[digest(signed)]; !known {
			s.index[digest(signed)] = len(s.vectors)
			s.vectors = append(s.vectors, signed)
			s.roles = append(s.roles, 0)
		}
		s.roles[s.index[digest(signed)]] |= role
	}
}

// invert reads the unit vectors' coordinates in the basis off the last columns.
func (s *search) invert(rows [][]*big.Rat) bool {
	s.denominator = 1
	for _, row := range rows {
		for _, entry := range row[len(s.vectors):] {
			factor := new(big.Rat).Mul(entry, big.NewRat(int64(s.denominator), 1)).Denom()
			if factor.BitLen() > 16 || s.denominator > maxEntry {
				return false
			}
			s.denominator *= int(factor.Int64())
		}
	}
	s.inverse = Scalar(len(rows), 0)
	for i, row := range rows {
		for j, entry := range row[len(s.vectors):] {
			scaled := new(big.Rat).Mul(entry, big.NewRat(int64(s.denominator), 1)).Num()
			if scaled.BitLen() > 18 {
				return false
			}
			s.inverse[j][i] = int(scaled.Int64())
		}
	}
	return true
}

// extend completes the images of the basis in every way, and reports false past a limit.
func (s *search) extend(chosen []int) bool {
	s.steps += len(s.vectors)
	if s.steps > maxSteps || len(s.matrices) > maxOrder {
		return false
	}
	if len(chosen) == len(s.basis) {
		s.try(chosen)
		return true
	}
	from := s.basis[len(chosen)]
	for to := range s.vectors {
		alike := s.roles[to] == s.roles[from] && s.sums[to] == s.sums[from]
		for k, earlier := range chosen {
			// The negative of vector i is vector i^1.
			alike = alike && to/2 != earlier/2 &&
				s.adds[to][earlier] == s.adds[from][s.basis[k]] && s.adds[to][earlier^1] == s.adds[from][s.basis[k]^1]
		}
		if alike && !s.extend(append(chosen, to)) {
			return false
		}
	}
	return true
}

func (s *search) try(chosen []int) {
	var onBasis, m Matrix
	for _, i := range chosen {
		onBasis = append(onBasis, s.vectors[i])
	}
	box := s.q.Box()
	for j, coordinates := range s.inverse {
		column := onBasis.Times(coordinates)
		for i := range column {
			if column[i]%s.denominator != 0 {
				return
			}
			column[i] /= s.denominator
			if column[i]%box[i]*box[j]%box[i] != 0 || s.q.Board != nil && column[i] != 0 && box[i] != box[j] {
				return
			}
		}
		m = append(m, column)
	}
	images, hit := make([]int, len(s.vectors)), make([]bool, len(s.vectors))
	for i, v := range s.vectors {
		image := m.Times(v)
		j := s.index[digest(image)]
		if !slices.Equal(image, s.vectors[j]) || s.roles[j] != s.roles[i] || hit[j] {
			return
		}
		images[i], hit[j] = j, true
	}
	s.matrices = append(s.matrices, m)
	s.images = append(s.images, images)
}

// result picks generators up the chain of the stabilisers of the basis vectors.
func (s *search) result() (all, generators []Matrix) {
	var picked [][]int
	for k, b := range slices.Backward(s.basis) {
		orbit := []int{b}
		for e, images := range s.images {
			if slices.Contains(orbit, images[b]) || slices.ContainsFunc(s.basis[:k], func(i int) bool { return images[i] != i }) {
				continue
			}
			picked = append(picked, images)
			generators = append(generators, s.matrices[e])
			for i := 0; i < len(orbit); i++ {
				for _, g := range picked {
					if !slices.Contains(orbit, g[orbit[i]]) {
						orbit = append(orbit, g[orbit[i]])
					}
				}
			}
		}
	}
	return s.matrices, generators
}
