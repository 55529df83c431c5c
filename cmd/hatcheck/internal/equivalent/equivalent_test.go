package equivalent

import (
	"testing"

	"hatcheck/claim"
)

func TestRecheckRejectsAWrongMap(t *testing.T) {
	a, b := claim.VertexSet{N: 3, Bits: []uint64{1 << 0b100}}, claim.VertexSet{N: 3, Bits: []uint64{1 << 0b011}}
	if m := (Map{Places: []int{2, 3, 1}, Flip: "001"}); !m.takesWords(a, b) {
		t.Error("100 moves to 010, and adding 001 gives 011")
	}
	for _, m := range []Map{{Places: []int{3, 1, 2}, Flip: "001"}, {Places: []int{2, 3, 3}, Flip: "001"}} {
		if m.takesWords(a, b) {
			t.Errorf("%v passes", m)
		}
	}
}
