package subcube

import "encoding/binary"

// size is about the memory that a tree takes.
func (t *tree) size() int {
	const overhead = 160
	size := overhead + len(t.packed)
	for _, k := range t.cited {
		size += 16 + len(k)
	}
	return size
}

// appendRecord writes the body of a store's record. Each key follows its length, and the packed nodes fill the rest.
func appendRecord(body []byte, n name, t *tree) []byte {
	body = binary.LittleEndian.AppendUint64(body, n.fingerprint)
	body = append(pack(body, int64(len(n.key))), n.key...)
	body = pack(body, t.leaves, t.work, int64(len(t.cited)))
	for _, k := range t.cited {
		body = append(pack(body, int64(len(k))), k...)
	}
	return append(body, t.packed...)
}

// parseRecord reads what appendRecord wrote. The tree shares the body's memory.
func parseRecord(body []byte) (n name, t *tree, ok bool) {
	if len(body) < 8 {
		return n, nil, false
	}
	n.fingerprint, body, ok = binary.LittleEndian.Uint64(body), body[8:], true
	number := func() int64 {
		value, length := binary.Varint(body)
		ok = ok && length > 0 && value >= 0
		body = body[max(length, 0):]
		return value
	}
	nextKey := func() (k key) {
		length := number()
		ok = ok && length >= int64(len(root)) && length <= int64(len(body))
		if ok {
			k, body = key(body[:length]), body[length:]
		}
		return k
	}
	n.key = nextKey()
	t = &tree{leaves: number(), work: number()}
	for left := number(); left > 0 && ok; left-- {
		t.cited = append(t.cited, nextKey())
	}
	t.packed = body
	return n, t, ok
}
