package elaborate

import (
	"math"
	"slices"
	"testing"
)

// FuzzRead demands that a solver's proof, whatever it holds, gives only real literals, and
// nothing more once the visitor has had enough.
func FuzzRead(f *testing.F) {
	for _, proof := range []string{
		"c DRAT\n1 -2 0\nd 1 -2 0\n0\n", "5 1 -2 0 1 2 0\n5 d 1 2 0\n6 0 5 3 0\n",
		"a\x02\x05\x00d\x02\x05\x00a\x00", "a\x0a\x02\x00\x02\x04\x00d\x02\x00", "2147483648 0\n", "a\xff\xff", "a0\x01\x00",
	} {
		f.Add([]byte(proof), uint8(2))
	}
	f.Fuzz(func(t *testing.T, proof []byte, wanted uint8) {
		left := int(wanted) + 1
		_ = read(proof, func(e event) bool { // a broken proof is no fault of the reader's
			if left--; left < 0 || slices.Contains(e.lits, 0) || slices.Contains(e.lits, math.MinInt32) {
				t.Fatalf("got %+v, with %d events still wanted", e, left+1)
			}
			return left > 0
		})
	})
}
