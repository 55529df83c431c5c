package certfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

// An editor or a JSON library may save a certificate again in another encoding, with its fields in
// another order, or with escapes in its proof. This file undoes that, so that claim.Read can stay
// strict. It need not be trusted: whatever it makes of a file is verified, and the answer names
// the question that was.

// maxHeadBytes is the limit that claim.Read sets on all but the proof. Past it, nothing is mended.
const maxHeadBytes = 1 << 26

// asWritten gives the text of a certificate in the form that claim.Write gives it. The proof is
// streamed; if fields follow it, through a temporary file, which release removes.
func asWritten(file io.Reader) (text io.Reader, release func(), err error) {
	decoded, err := textfile.Decode(file)
	if err != nil {
		return nil, nil, claim.Inputf("cannot read the certificate: %v", err)
	}
	m := &mender{in: decoded}
	text, err = m.mend()
	if err != nil {
		m.release()
		return nil, nil, err
	}
	ahead := newReadAhead(text)
	release = func() {
		ahead.stop()
		m.release()
	}
	return ahead, release, nil
}

// A mender reads the fields of the outer object, without looking into their values.
type mender struct {
	in *bufio.Reader
	// head is all that has been read but the steps of the proof, and fields are parts of it.
	head   []byte
	fields []field
	spool  *os.File
}

type field struct {
	name       string
	start, end int
}

// errUnmendable leaves a file to claim.Read, which says best what is wrong with it.
var errUnmendable = errors.New("not a JSON object")

func (m *mender) mend() (io.Reader, error) {
	streams, err := m.readFields()
	switch {
	case errors.As(err, new(claim.InputError)):
		return nil, err
	case errors.Is(err, errUnmendable), errors.Is(err, io.EOF):
		if m.spool != nil {
			return nil, claim.Inputf("the certificate is cut short or damaged; copy or save it again")
		}
		return io.MultiReader(bytes.NewReader(m.head), m.in), nil
	case err != nil:
		return nil, claim.Inputf("cannot read the certificate, which may be cut short: %v", err)
	}
	// claim.Read wants the version first. It refuses a field that is unknown or repeated.
	slices.SortStableFunc(m.fields, func(a, b field) int { return rank(a) - rank(b) })
	var parts []io.Reader
	separator := "{"
	for _, f := range m.fields {
		parts = append(parts, strings.NewReader(separator), bytes.NewReader(m.head[f.start:f.end]))
		separator = ","
	}
	switch {
	case streams:
		parts = append(parts, strings.NewReader(`,"proof":`), unescaper{m.in})
	case m.spool != nil:
		steps := bufio.NewReader(io.NewSectionReader(m.spool, 0, 1<<62))
		parts = append(parts, strings.NewReader(`,"proof":`), unescaper{steps}, strings.NewReader("}"), m.in)
	default:
		parts = append(parts, strings.NewReader("}"), m.in)
	}
	return io.MultiReader(parts...), nil
}

func rank(f field) int {
	if f.name == "hatcheck" {
		return 0
	}
	return 1
}

// readFields reads to the end of the object, or else to the start of a proof that can be streamed.
func (m *mender) readFields() (streams bool, err error) {
	if mark, err := m.scan("{", false); err != nil || len(bytes.TrimSpace(m.head)) > 1 || mark != '{' {
		return false, errors.Join(err, errUnmendable)
	}
	for mark := byte(','); mark == ','; {
		start := len(m.head)
		if _, err := m.scan(":", false); err != nil {
			return false, err
		}
		name := string(bytes.Trim(m.head[start:], "\": \t\r\n"))
		switch {
		case name == "proof" && m.spool == nil && m.isComplete():
			return true, nil
		case name == "proof" && m.spool == nil:
			if err := m.spoolProof(); err != nil {
				return false, err
			}
			start = len(m.head)
			mark, err = m.scan(",}", true)
			if err == nil && len(bytes.TrimSpace(m.head[start:])) > 1 {
				err = errUnmendable
			}
		default:
			mark, err = m.scan(",}", true)
			m.fields = append(m.fields, field{name, start, len(m.head) - 1})
		}
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

// isComplete reports whether the fields so far are all that a proof needs before it, as they are
// in a file that hatcheck wrote.
func (m *mender) isComplete() bool {
	text := func(name string) string {
		i := slices.IndexFunc(m.fields, func(f field) bool { return f.name == name })
		if i < 0 {
			return ""
		}
		return string(m.head[m.fields[i].start:min(m.fields[i].end, m.fields[i].start+100)])
	}
	needs := []string{"question", "answer"}
	if strings.Contains(text("answer"), string(claim.Optimal)) {
		needs = append(needs, "lower", "upper", "witness")
	}
	return len(m.fields) > 0 && rank(m.fields[0]) == 0 && !slices.ContainsFunc(needs, func(name string) bool { return text(name) == "" })
}

// scan adds to the head, up to and with the first of the marks that stands outside strings and,
// if nested is set, outside brackets.
func (m *mender) scan(marks string, nested bool) (mark byte, err error) {
	depth, inString, escaped := 0, false, false
	for len(m.head) <= maxHeadBytes {
		c, err := m.in.ReadByte()
		if err != nil {
			return 0, err
		}
		m.head = append(m.head, c)
		switch {
		case escaped:
			escaped = false
		case inString:
			inString, escaped = c != '"', c == '\\'
		case c == '"':
			inString = true
		case depth == 0 && strings.IndexByte(marks, c) >= 0:
			return c, nil
		case nested && (c == '{' || c == '['):
			depth++
		case nested && (c == '}' || c == ']'):
			depth--
		}
	}
	return 0, errUnmendable
}

// spoolProof copies the array of steps to a temporary file. No step has a bracket.
func (m *mender) spoolProof() (err error) {
	cannot := func(err error) error {
		return claim.Inputf("the proof is not the last field, and cannot be set aside in a temporary file: %v; set TMPDIR to a folder with room for it", err)
	}
	m.spool, err = os.CreateTemp("", "hatcheck-proof-*")
	if err != nil {
		return cannot(err)
	}
	_ = os.Remove(m.spool.Name()) // where an open file can be, so that not even a kill leaves it behind
	for {
		piece, err := m.in.ReadSlice(']')
		if _, err := m.spool.Write(piece); err != nil {
			return cannot(err)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

func (m *mender) release() {
	if m.spool != nil {
		m.spool.Close()
		_ = os.Remove(m.spool.Name()) // if that could not be done while it was open
	}
}

// An unescaper undoes the escapes that JSON libraries put in a step, such as \/ and \u003e. It leaves
// any other for claim.Read to refuse.
type unescaper struct{ in *bufio.Reader }

func (u unescaper) Read(p []byte) (int, error) {
	const longest = len(`\u003e`)
	if _, err := u.in.Peek(1); err != nil || len(p) == 0 {
		return 0, err
	}
	ahead, _ := u.in.Peek(min(len(p), u.in.Buffered())) // which is there
	if ahead[0] != '\\' {
		plain, _, _ := bytes.Cut(ahead, []byte{'\\'})
		return u.in.Discard(copy(p, plain))
	}
	escape, _ := u.in.Peek(longest) // a fault comes again with the next read
	length := 1
	p[0] = '\\'
	if bytes.HasPrefix(escape, []byte(`\/`)) {
		p[0], length = '/', len(`\/`)
	} else if digits, ok := bytes.CutPrefix(escape, []byte(`\u`)); ok && len(escape) == longest {
		if c, err := strconv.ParseUint(string(digits), 16, 7); err == nil && c >= ' ' && c != '"' && c != '\\' {
			p[0], length = byte(c), longest
		}
	}
	_, err := u.in.Discard(length)
	return 1, err
}
