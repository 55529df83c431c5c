package claim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A codec reads and writes the values of an interface as {"tag": {fields}}.
type codec[I any] struct {
	noun     string
	decoders map[string]func([]byte) (I, error)
}

// strict decodes JSON and refuses unknown or repeated fields, which a reader of the
// file might take for part of the claim.
func strict[T any](data []byte) (T, error) {
	var value T
	if err := screen(data); err != nil {
		return value, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		return value, err
	}
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return value, Inputf("text follows the JSON value")
	}
	return value, nil
}

const (
	// maxFields bounds the fields of one object, which screen compares in pairs.
	maxFields = 64
	// Two bytes of a list can take 48 in memory, so the size of the text is not limit enough.
	maxListEntries = 1 << 22
	maxEntries     = 1 << 24
)

// screen refuses what package json would let through: a field given twice, even in
// another case or with escapes, a numeral that would take minutes to convert, and
// lists that would take gigabytes.
func screen(data []byte) error {
	var names [][]byte // of the objects that are open
	var text []byte    // the latest string
	starts, digits := []int{0}, 0
	lengths, entries := []int{0}, 0 // of the lists and objects that are open, and of all
	for i := 0; i < len(data); i++ {
		if digits++; data[i] < '0' || data[i] > '9' {
			digits = 0
		} else if digits > maxDigits {
			return Limitf("a number is past the limit of %d digits", maxDigits)
		}
		switch open := len(starts) - 1; data[i] {
		case '"':
			start := i + 1
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			text = data[start:min(i, len(data))]
		case '{', '[':
			starts, lengths, entries = append(starts, len(names)), append(lengths, 1), entries+1
		case '}', ']':
			names, starts, lengths = names[:starts[open]], starts[:max(open, 1)], lengths[:max(open, 1)]
		case ',':
			lengths[open]++
			if entries++; lengths[open] > maxListEntries || entries > maxEntries {
				return Limitf("a list is past the limit of %d entries, or all lists together past that of %d", maxListEntries, maxEntries)
			}
		case ':':
			earlier := names[starts[open]:]
			same := func(name []byte) bool { return bytes.EqualFold(name, text) }
			if len(earlier) == maxFields || bytes.IndexByte(text, '\\') >= 0 || slices.ContainsFunc(earlier, same) {
				return Inputf("the field %.40q is given twice, has an escape in its name, or is one too many", text)
			}
			names = append(names, text)
		}
	}
	return nil
}

func (c codec[I]) marshal(tag string, value I) ([]byte, error) {
	data, err := json.Marshal(map[string]I{tag: value})
	if err != nil {
		return nil, err
	}
	return data, screen(data) // so that nothing is written that cannot be read
}

func (c codec[I]) unmarshal(data []byte) (value I, err error) {
	tagged, err := strict[map[string]json.RawMessage](data)
	if errors.As(err, new(InputError)) || errors.As(err, new(LimitError)) {
		return value, err
	}
	if err != nil || len(tagged) != 1 {
		return value, Inputf("the %s must be an object with one field, named for its kind", c.noun)
	}
	for tag, fields := range tagged {
		decode, known := c.decoders[tag]
		if !known {
			return value, Inputf("unknown kind of %s %.40q; a newer hatcheck may know it", c.noun, tag)
		}
		if value, err = decode(fields); err != nil {
			return value, fmt.Errorf("%w: %w", Inputf("cannot read the %s", c.noun), err)
		}
	}
	return value, nil
}

// MarshalQuestion writes a question as JSON, as it stands in a certificate.
func MarshalQuestion(q Question) ([]byte, error) { return questions.marshal(q.Kind(), q) }

// UnmarshalQuestion reads what MarshalQuestion wrote, and validates it.
func UnmarshalQuestion(data []byte) (Question, error) {
	q, err := questions.unmarshal(data)
	if err != nil {
		return nil, err
	}
	return q, q.Validate()
}
