// Package wyrand is a random number generator for the inner loops of searches. Unlike those
// of math/rand it is inlined, which matters where a step takes a few nanoseconds.
package wyrand

import "math/bits"

// A Rand is a generator. Its value is its seed, as in Rand(7).
type Rand uint64

// Uint64 draws 64 bits. It makes Rand a rand.Source.
func (r *Rand) Uint64() uint64 {
	*r += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*r), uint64(*r)^0xe7037ed1a0b428db)
	return high ^ low
}

// Below draws one of 0..n−1, for n up to 2^32.
func (r *Rand) Below(n int) int { return int(r.Uint64() >> 32 * uint64(n) >> 32) }

// Mix hashes a number.
func Mix(n uint64) uint64 {
	r := Rand(n)
	return r.Uint64()
}
