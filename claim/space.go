package claim

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// MaxPlaces bounds the length of a space's words.
const MaxPlaces = 4096

const (
	// maxLetters lets each letter be written as one digit.
	maxLetters = 10
	// maxOrder bounds the spaces whose words are visited one by one.
	maxOrder = 1 << 26
)

// A Space is a Hamming space, given by the size of the alphabet at each place. Its words
// are numbered as numerals in those bases, with the first place leading.
type Space []int

// Cube is the space of n binary places.
func Cube(n int) Space { return slices.Repeat(Space{2}, n) }

func (s Space) validate() error {
	err := between("the number of places", len(s), 1, MaxPlaces)
	for _, letters := range s {
		err = cmp.Or(err, between("the size of an alphabet", letters, 2, maxLetters))
	}
	return err
}

func (s Space) String() string {
	if s.IsCube() {
		return strconv.Itoa(len(s))
	}
	var factors []string
	for start, end := 0, 1; start < len(s); end++ {
		if end < len(s) && s[end] == s[start] {
			continue
		}
		factor := strconv.Itoa(s[start])
		if end-start > 1 || len(s) == 1 {
			factor += fmt.Sprintf("^%d", end-start)
		}
		factors, start = append(factors, factor), end
	}
	return strings.Join(factors, "x")
}

// IsCube reports whether there are places, and all are binary.
func (s Space) IsCube() bool { return len(s) > 0 && slices.Min(s) == 2 && slices.Max(s) == 2 }

// Degree counts the neighbours of a word.
func (s Space) Degree() (degree int) {
	for _, letters := range s {
		degree += letters - 1
	}
	return degree
}

// Size counts the words.
func (s Space) Size() *big.Int {
	size := big.NewInt(1)
	for _, letters := range s {
		size.Mul(size, big.NewInt(int64(letters)))
	}
	return size
}

// Ball counts the words within a distance of any one.
func (s Space) Ball(radius int) *big.Int {
	if radius < 0 {
		return new(big.Int)
	} else if radius >= len(s) {
		return s.Size()
	}
	within := make([]big.Int, radius+1) // each distance, in the places so far
	for r := range within {
		within[r].SetInt64(1)
	}
	var changed big.Int
	for _, letters := range s {
		for r := radius; r > 0; r-- {
			within[r].Add(&within[r], changed.Mul(&within[r-1], big.NewInt(int64(letters-1))))
		}
	}
	return &within[radius]
}

// Word writes the word with this number.
func (s Space) Word(v int) string {
	word := make([]byte, len(s))
	for place, letters := range slices.Backward(s) {
		word[place], v = '0'+byte(v%letters), v/letters
	}
	return string(word)
}

// Number inverts Word, in a space whose size fits an int. It reports whether the text is a
// word of the space.
func (s Space) Number(word string) (v int, ok bool) {
	if len(word) != len(s) {
		return 0, false
	}
	for place, letters := range s {
		letter := int(word[place]) - '0'
		if letter < 0 || letter >= letters {
			return 0, false
		}
		v = v*letters + letter
	}
	return v, true
}

// around appends the words that differ from v in 1 to radius places. The last place of s
// has this worth in v's numeral.
func (s Space) around(found []int, v, radius, worth int) []int {
	for place := len(s) - 1; place >= 0 && radius > 0; place-- {
		own := v / worth % s[place]
		for letter := range s[place] {
			if u := v + (letter-own)*worth; u != v {
				found = s[:place].around(append(found, u), u, radius-1, worth*s[place])
			}
		}
		worth *= s[place]
	}
	return found
}

// A Domain is where a question is asked: in a Space, or else in a Graph.
type Domain struct {
	Space Space  `json:"space,omitempty"`
	Graph *Graph `json:"graph,omitempty"`
}

func (d Domain) validate() error {
	switch {
	case d.Graph == nil:
		return d.Space.validate()
	case d.Space != nil:
		return Inputf("a question is asked in a space or in a graph, not in both")
	}
	return d.Graph.validate()
}

// argument is the domain as a command states it.
func (d Domain) argument() string {
	if d.Graph != nil {
		return fmt.Sprintf("--graph (%d vertices, %d edges)", d.Graph.Order, len(d.Graph.Edges))
	}
	return d.Space.String()
}

// Order counts the vertices. It returns a LimitError if they are too many to visit.
func (d Domain) Order() (int, error) {
	if d.Graph != nil {
		return d.Graph.Order, nil
	}
	order := 1
	for _, letters := range d.Space {
		if order *= letters; order > maxOrder {
			return 0, Limitf("the space has more words than the limit of %d for going through them one by one", maxOrder)
		}
	}
	return order, nil
}

// Name is vertex v as a word, or as the user's file calls it.
func (d Domain) Name(v int) string {
	if d.Graph != nil {
		return d.Graph.Name(v)
	}
	return d.Space.Word(v)
}

// Around gives a function that lists the vertices at distance 1 to radius from a vertex, in
// no set order. Each call overwrites the list of the call before.
func (d Domain) Around(radius int) func(v int) []int {
	var found []int
	if d.Graph == nil {
		return func(v int) []int {
			found = d.Space.around(found[:0], v, radius, 1)
			return found
		}
	}
	neighbours, distance := d.Graph.Neighbours(), slices.Repeat([]int{-1}, d.Graph.Order)
	return func(v int) []int {
		for _, u := range found {
			distance[u] = -1
		}
		found, distance[v] = append(found[:0], v), 0
		for next := 0; next < len(found) && len(found) < len(distance) && distance[found[next]] < radius; next++ {
			for _, u := range neighbours[found[next]] {
				if distance[u] < 0 {
					found, distance[u] = append(found, u), distance[found[next]]+1
				}
			}
		}
		return found[1:]
	}
}
