package sparse

import "math/bits"

// Random is the wyrand generator, whose value is its seed. Unlike those of math/rand
// it is inlined, which matters where a step of a search takes a few nanoseconds.
type Random uint64

// Uint64 draws 64 bits. It makes Random a rand.Source.
func (r *Random) Uint64() uint64 {
	*r += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*r), uint64(*r)^0xe7037ed1a0b428db)
	return high ^ low
}

// Below draws one of 0..n−1, for n up to 2^32.
func (r *Random) Below(n int) int { return int(r.Uint64() >> 32 * uint64(n) >> 32) }

// Mix hashes a number.
func Mix(n uint64) uint64 {
	r := Random(n)
	return r.Uint64()
}
