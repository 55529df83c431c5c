package elaborate

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"

	"hatcheck/claim"
	"hatcheck/internal/wyrand"
)

// An event is one step of a solver's proof: a lemma, or the deletion of one.
type event struct {
	lits []claim.Lit // of a new lemma; valid until the next event
	// key names the lemma: its number in LRAT, and a hash of its literals in DRAT.
	key     uint64
	deleted bool
}

// sampledBytes is how much of a binary proof is scanned to tell its format.
const sampledBytes = 1 << 20

// read visits the steps of a DRAT or LRAT proof, in text or binary, until visit
// returns false. LRAT's hints are passed over, because they are found again.
func read(proof []byte, visit func(event) bool) error {
	if bytes.IndexByte(proof, 0) < 0 {
		return readText(proof, visit)
	}
	// Neither binary format has a magic number, but hints do not scan as DRAT.
	head := proof[:min(len(proof), sampledBytes)]
	head = head[:bytes.LastIndexByte(head, 0)+1] // whole lists only
	hinted := readBinary(head, false, func(event) bool { return true }) != nil
	return readBinary(proof, hinted, visit)
}

var errBroken = errors.New("its proof is cut short, or is neither DRAT nor LRAT")

func readBinary(proof []byte, hinted bool, visit func(event) bool) error {
	var numbers []int64
	list := func() bool {
		for numbers = numbers[:0]; ; {
			n, size := binary.Uvarint(proof)
			if size <= 0 {
				return false
			}
			proof = proof[size:]
			if n == 0 {
				return true
			}
			sign := 1 - 2*int64(n&1) // the lowest bit marks a negative number
			numbers = append(numbers, sign*int64(n>>1))
		}
	}
	s := stepper{visit: visit, hinted: hinted}
	for len(proof) > 0 && !s.done {
		kind := proof[0]
		proof = proof[1:]
		if kind != 'a' && kind != 'd' || !list() || !s.step(kind == 'd', numbers) {
			return errBroken
		}
		if hinted && kind == 'a' && !list() {
			return errBroken
		}
	}
	return nil
}

func readText(proof []byte, visit func(event) bool) error {
	s := stepper{visit: visit}
	var numbers []int64
	for line := range bytes.Lines(proof) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 || line[0] == 'c' {
			continue
		}
		deleted, ended := false, false
		numbers = numbers[:0]
		s.hinted = false
		for field := range bytes.FieldsSeq(line) {
			if ended { // by hints
				s.hinted = true
				break
			}
			if string(field) == "d" {
				deleted = true
				s.hinted = len(numbers) > 0 // only LRAT has a number before the d
				numbers = numbers[:0]
				continue
			}
			n, err := strconv.ParseInt(string(field), 10, 64)
			if err != nil {
				return fmt.Errorf("its proof has the step %.40q, which is not supported", line)
			}
			ended = n == 0
			if !ended {
				numbers = append(numbers, n)
			}
		}
		if !ended || !s.step(deleted, numbers) {
			return errBroken
		}
		if s.done {
			break
		}
	}
	return nil
}

// A stepper turns the numbers of a step, up to its first 0, into events.
type stepper struct {
	visit        func(event) bool
	hinted, done bool
	lits         []claim.Lit
}

func (s *stepper) step(deleted bool, numbers []int64) (ok bool) {
	e := event{deleted: deleted}
	switch {
	case s.hinted && deleted:
		for _, id := range numbers {
			s.done = s.done || !s.visit(event{key: uint64(id), deleted: true})
		}
		return true
	case s.hinted && len(numbers) == 0:
		return false
	case s.hinted:
		e.key, numbers = uint64(numbers[0]), numbers[1:]
	}
	s.lits = s.lits[:0]
	for _, n := range numbers {
		if n == 0 || n > math.MaxInt32 || n < -math.MaxInt32 {
			return false
		}
		s.lits = append(s.lits, claim.Lit(n))
		if !s.hinted {
			e.key += wyrand.Mix(uint64(n))
		}
	}
	e.lits = s.lits
	s.done = !s.visit(e)
	return true
}
