package sparse

import (
	"slices"

	"hatcheck/internal/wyrand"
)

// A Set of numbers below a fixed limit can be changed and sampled in constant time,
// and never allocates.
type Set struct {
	// Members are in no particular order.
	Members []int32
	place   []int32
}

// NewSet returns an empty set for the numbers 0..limit−1.
func NewSet(limit int) Set {
	return Set{make([]int32, 0, limit), slices.Repeat([]int32{-1}, limit)}
}

// Has reports whether i is a member.
func (s *Set) Has(i int32) bool { return s.place[i] >= 0 }

// Add inserts a number that is not a member.
func (s *Set) Add(i int32) {
	s.place[i] = int32(len(s.Members))
	s.Members = append(s.Members, i)
}

// Remove deletes a member.
func (s *Set) Remove(i int32) {
	end := len(s.Members) - 1
	last := s.Members[end]
	s.Members[s.place[i]], s.place[last] = last, s.place[i]
	s.Members, s.place[i] = s.Members[:end], -1
}

// Pick draws a member of a set that is not empty.
func (s *Set) Pick(random *wyrand.Rand) int32 { return s.Members[random.Below(len(s.Members))] }
