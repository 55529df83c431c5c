package certfile

import "io"

const (
	// A block takes a millisecond or two to unpack, which repays handing it to another core.
	blockBytes = 1 << 18
	// blocksAhead evens out a proof's stretches of quick and slow steps.
	blocksAhead = 4
)

// A readAhead reads and unpacks a long text on a goroutine of its own. The replay's goroutine, which
// all the other cores wait for, is then left with the parsing alone.
type readAhead struct {
	source io.Reader
	// direct counts down the bytes that are read in place, since most callers want only a certificate's head.
	direct int

	filled  chan block // nil until the goroutine starts
	spare   chan []byte
	stopped chan struct{}
	current block
	unread  []byte
}

// A block is a piece of the text, and the error that came after it.
type block struct {
	data []byte
	err  error
}

func newReadAhead(source io.Reader) *readAhead {
	return &readAhead{source: source, direct: blockBytes, stopped: make(chan struct{})}
}

func (r *readAhead) Read(p []byte) (int, error) {
	if r.direct > 0 {
		n, err := r.source.Read(p)
		r.direct -= n
		return n, err
	}
	if r.filled == nil {
		r.filled, r.spare = make(chan block, blocksAhead), make(chan []byte, blocksAhead)
		for range blocksAhead {
			r.spare <- make([]byte, blockBytes)
		}
		go r.fill()
	}
	for len(r.unread) == 0 {
		if r.current.err != nil {
			return 0, r.current.err
		}
		if r.current.data != nil {
			r.spare <- r.current.data[:blockBytes]
		}
		r.current = <-r.filled
		r.unread = r.current.data
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *readAhead) fill() {
	for {
		var b block
		select {
		case <-r.stopped:
			return
		case b.data = <-r.spare:
		}
		// io.ReadFull would not tell the end of the text from a packing that is cut short.
		length := 0
		for length < blockBytes && b.err == nil {
			var n int
			n, b.err = r.source.Read(b.data[length:])
			length += n
		}
		r.filled <- block{b.data[:length], b.err}
		if b.err != nil {
			return
		}
	}
}

// stop lets the goroutine end, at the latest when the source is closed.
func (r *readAhead) stop() { close(r.stopped) }
