package family

import (
	"fmt"
	"math/big"

	"hatcheck/claim"
)

// Symmetry names the group by which the cases are reduced.
func (f *Family) Symmetry() string {
	if f.Name == KruczekSundberg {
		return fmt.Sprintf("GL(%d, Z_%d), with the order and the signs of the vectors", f.Dimension, f.torus[0])
	}
	return fmt.Sprintf("multiplication by the units modulo %d, with the order and the signs of the differences", f.Modulus)
}

// Sentence words the answer to "does every case succeed?".
func (f *Family) Sentence(answer claim.Answer) string {
	if f.Name == Couples {
		seated := fmt.Sprintf("list of %d nonzero differences can be seated modulo %d", f.n, f.Modulus)
		return map[claim.Answer]string{
			claim.Yes: "Every " + seated + ".", claim.No: "Not every " + seated + ".", claim.Unknown: "Whether every " + seated + " is undecided.",
		}[answer]
	}
	verb := map[claim.Answer]string{claim.Yes: "holds", claim.No: "fails", claim.Unknown: "is undecided"}[answer]
	if f.Name == Bacher {
		return fmt.Sprintf("Bacher's conjecture %s modulo %d.", verb, f.Modulus)
	}
	return fmt.Sprintf("Conjecture 7 of the pairing paper %s for N = %d on the torus Z_%d^%d.", verb, f.n, f.torus[0], f.Dimension)
}

// Expected is the answer that is known in advance, with the reason; or else claim.Unknown.
func (f *Family) Expected() (claim.Answer, string) {
	switch {
	case f.Name != Couples || f.Modulus%2 == 0:
		return claim.Unknown, ""
	case big.NewInt(int64(f.Modulus)).ProbablyPrime(0):
		return claim.Yes, "the theorem of Preissmann and Mischler for an odd prime"
	}
	return claim.No, "what is known for an odd composite modulus"
}
