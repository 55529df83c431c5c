package subcube

import (
	"encoding/binary"

	"hatcheck/claim"
)

// A statement says which assignments a case holds: those with the counts in the decided cells
// of the level above this depth, and within the limits in the cells at this depth.
type statement struct {
	depth  int
	counts []int64
	limits []claim.Limit
}

// admits reports whether a statement leaves every cell some count. One that a damaged checkpoint
// cites may not, and branching on an empty range would never end.
func (l *level) admits(s statement) bool {
	if len(s.counts) != len(l.families) {
		return false
	}
	ranges := make([]span, len(l.sizes))
	for cell, size := range l.sizes {
		ranges[cell].most = size
	}
	for _, limit := range s.limits {
		stated := span{limit.Least, limit.Most}
		if limit.Cell < 0 || limit.Cell >= int64(len(ranges)) || stated.width() < 0 || ranges[limit.Cell].meet(stated) != stated {
			return false
		}
		ranges[limit.Cell] = stated
	}
	for family, cells := range l.families {
		var all span
		for _, cell := range cells {
			all = span{all.least + ranges[cell].least, all.most + ranges[cell].most}
		}
		if s.counts[family] < all.least || s.counts[family] > all.most {
			return false
		}
	}
	return true
}

// A key is a statement in few bytes.
type key string

// root is the case that holds all assignments.
var root = statement{}.key()

func (s statement) key() key {
	text := append(make([]byte, 0, 256), byte(s.depth))
	text = pack(text, int64(len(s.counts)))
	text = pack(text, s.counts...)
	for _, limit := range s.limits {
		text = pack(text, limit.Cell, limit.Least, limit.Most)
	}
	return key(text)
}

func (k key) depth() int { return int(k[0]) }

// postponed reports whether the case has limits: whether it is a piece of a class, and not a whole one.
func (k key) postponed() bool { return len(k.statement().limits) > 0 }

// room is what the case counts for against the limit on what a replay holds.
func (k key) room() int {
	s := k.statement()
	return 8 + len(s.counts)/4 + 2*len(s.limits)
}

func (k key) statement() statement {
	numbers := unpack(make([]int64, 0, len(k)), []byte(k[1:]))
	s := statement{depth: k.depth(), counts: numbers[1 : 1+numbers[0]]}
	for rest := numbers[1+numbers[0]:]; len(rest) > 0; rest = rest[3:] {
		s.limits = append(s.limits, claim.Limit{Cell: rest[0], Least: rest[1], Most: rest[2]})
	}
	return s
}

// A tree reduces one case to others.
type tree struct {
	// packed holds each node as its kind, the length of its numbers, and those. A leaf "see" has 0
	// for the case that it cites, and cited has that case.
	packed []byte
	cited  []key
	// leaves counts the branches that end in a contradiction, and work measures the time that all took.
	leaves, work int64
}

func pack(text []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		text = binary.AppendVarint(text, n)
	}
	return text
}

func unpack(numbers []int64, text []byte) []int64 {
	for i := 0; i < len(text); {
		n, length := int64(text[i]>>1)^-int64(text[i]&1), 1 // nearly all take one byte
		if text[i] >= 0x80 {
			n, length = binary.Varint(text[i:])
		}
		numbers, i = append(numbers, n), i+max(length, 1)
	}
	return numbers
}
