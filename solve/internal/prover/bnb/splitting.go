package bnb

import (
	"slices"

	"hatcheck/claim"
	"hatcheck/encode"
)

// A splitting reads the variables as words, so that fixing their first digits gives ever
// smaller subcubes. The digits are the connected components of the group's frame.
type splitting struct {
	frame   *encode.Frame
	digits  int
	digitOf []int // of each point
}

// sampledVariables bounds the variables that splittingOf looks at, since it cannot be
// interrupted. Those of a larger model are as alike as the words of a space.
const sampledVariables = 1 << 15

// splittingOf is nil unless every variable has a value in each of several digits.
func splittingOf(model *claim.Model, group *encode.Group) *splitting {
	if group == nil || group.Frame == nil {
		return nil
	}
	s := &splitting{frame: group.Frame, digitOf: slices.Repeat([]int{-1}, group.Points)}
	neighbours := make([][]int32, group.Points)
	for _, e := range s.frame.Edges {
		neighbours[e[0]], neighbours[e[1]] = append(neighbours[e[0]], e[1]), append(neighbours[e[1]], e[0])
	}
	for first := range s.digitOf {
		if s.digitOf[first] >= 0 {
			continue
		}
		for reached := []int32{int32(first)}; len(reached) > 0; reached = reached[1:] {
			if point := reached[0]; s.digitOf[point] < 0 {
				s.digitOf[point], reached = s.digits, append(reached, neighbours[point]...)
			}
		}
		s.digits++
	}
	if s.digits < 2 || s.digits > 62 {
		return nil
	}
	var support []int32
	for v := 0; v < model.Vars; v += 1 + model.Vars/sampledVariables {
		met := 0
		support = s.frame.Support(support[:0], v)
		for _, point := range support {
			met |= 1 << s.digitOf[point]
		}
		if met != 1<<s.digits-1 {
			return nil
		}
	}
	return s
}

// prefix appends the part of a variable's support that lies in the first digits.
func (s *splitting) prefix(points []int32, variable, digits int) []int32 {
	start := len(points)
	points = s.frame.Support(points, variable)
	kept := slices.DeleteFunc(points[start:], func(point int32) bool { return s.digitOf[point] >= digits })
	return points[:start+len(kept)]
}

// subcube is a hash of a variable's first digits.
func (s *splitting) subcube(variable, digits int) (hash uint64) {
	for _, point := range s.prefix(nil, variable, digits) {
		hash += mix(1, int64(point))
	}
	return hash
}
