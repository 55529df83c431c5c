package claim

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"iter"
	"math/bits"
	"strconv"
)

// MaxListedDimension bounds the cubes whose subsets are held vertex by vertex.
const MaxListedDimension = 32

// A Vertex of the cube is its 0/1 word read as a binary numeral.
type Vertex uint32

// Word writes v as a vertex of the n-cube.
func (v Vertex) Word(n int) string { return fmt.Sprintf("%0*b", n, uint32(v)) }

// A VertexSet is a subset of the N-cube: vertex v is bit v%64 of Bits[v/64].
type VertexSet struct {
	N    int
	Bits []uint64
}

// NewVertexSet returns the empty subset of the n-cube.
func NewVertexSet(n int) (VertexSet, error) {
	if err := between("the dimension of a set listed word by word", n, 1, MaxListedDimension); err != nil {
		return VertexSet{}, err
	}
	return VertexSet{n, make([]uint64, 1<<max(n-6, 0))}, nil
}

// Form implements Witness.
func (VertexSet) Form() string { return "vertices" }

// Add puts v in the set.
func (s VertexSet) Add(v Vertex) { s.Bits[v/64] |= 1 << (v % 64) }

// Has reports whether v is in the set.
func (s VertexSet) Has(v Vertex) bool { return s.Bits[v/64]>>(v%64)&1 == 1 }

// Len counts the members.
func (s VertexSet) Len() (size int64) {
	for _, block := range s.Bits {
		size += int64(bits.OnesCount64(block))
	}
	return size
}

// All yields the members in increasing order.
func (s VertexSet) All() iter.Seq[Vertex] {
	return func(yield func(Vertex) bool) {
		for i, block := range s.Bits {
			for ; block != 0; block &= block - 1 {
				if !yield(Vertex(i)*64 + Vertex(bits.TrailingZeros64(block))) {
					return
				}
			}
		}
	}
}

// vertexSetJSON lists the words of a small or sparse set, for people to read,
// and holds any other as little-endian bytes in base64.
type vertexSetJSON struct {
	N      int      `json:"n"`
	Words  []string `json:"words,omitempty"`
	Bitmap []byte   `json:"bitmap,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (s VertexSet) MarshalJSON() ([]byte, error) {
	saved := vertexSetJSON{N: s.N}
	if s.Len() <= int64(max(4096, len(s.Bits)/4)) {
		for v := range s.All() {
			saved.Words = append(saved.Words, v.Word(s.N))
		}
		return json.Marshal(saved)
	}
	for _, block := range s.Bits {
		saved.Bitmap = binary.LittleEndian.AppendUint64(saved.Bitmap, block)
	}
	return json.Marshal(saved)
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *VertexSet) UnmarshalJSON(data []byte) error {
	saved, err := strict[vertexSetJSON](data)
	if err != nil {
		return err
	}
	if *s, err = NewVertexSet(saved.N); err != nil {
		return err
	}
	if saved.Bitmap != nil && (saved.Words != nil || len(saved.Bitmap) != 8*len(s.Bits)) {
		return Inputf("a set in the %d-cube is either words or a bitmap of %d bytes", s.N, 8*len(s.Bits))
	}
	for i := range len(saved.Bitmap) / 8 {
		s.Bits[i] = binary.LittleEndian.Uint64(saved.Bitmap[8*i:])
	}
	for _, word := range saved.Words {
		v, err := strconv.ParseUint(word, 2, 32)
		if err != nil || len(word) != s.N || s.Has(Vertex(v)) {
			return Inputf("%.40q is repeated, or is not a 0/1 word of length %d", word, s.N)
		}
		s.Add(Vertex(v))
	}
	return nil
}
