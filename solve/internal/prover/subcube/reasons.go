package subcube

// Propagation finds many bounds that no leaf needs. Reasons record what each bound rests on,
// so that a finished tree can leave those out.
type reasons struct {
	// why holds the event behind each side of each cell's range.
	why    [][2]event
	events []inference
	// causes holds the events on which each inference rests, one list after another.
	causes []event
}

// An event is the index of an inference. The first, given, stands for all that is never left out.
type event int32

const given event = 0

// An inference narrows a range, by a branch or by propagation.
type inference struct {
	// from and to delimit its nodes among those of the tree. A branch is always written, and has none here.
	from, to int32
	// lastCause ends its list of causes, which begins where that of the inference before it ends.
	lastCause int32
	needed    bool
}

func (r *reasons) reset(cells int) {
	r.why = append(r.why[:0], make([][2]event, cells)...)
	r.events = append(r.events[:0], inference{needed: true})
	r.causes = r.causes[:0]
}

// because adds a side of a cell's range to the causes of the next inference.
func (r *reasons) because(cell int32, side int) {
	if cause := r.why[cell][side]; cause != given {
		r.causes = append(r.causes, cause)
	}
}

func (r *reasons) infer(from, to int) event {
	r.events = append(r.events, inference{from: int32(from), to: int32(to), lastCause: int32(len(r.causes))})
	return event(len(r.events) - 1)
}

// need keeps the inferences behind one side of a cell's range.
func (r *reasons) need(cell int32, side int) { r.events[r.why[cell][side]].needed = true }

func (r *reasons) needAll() {
	for _, sides := range r.why {
		r.events[sides[lower]].needed = true
		r.events[sides[upper]].needed = true
	}
}

// trim packs a tree's nodes without the inferences that no leaf needs.
func (r *reasons) trim(packed []byte, nodes []int64) []byte {
	for e := len(r.events) - 1; e > 0; e-- {
		this := r.events[e]
		if !this.needed {
			continue
		}
		for _, cause := range r.causes[r.events[e-1].lastCause:this.lastCause] {
			r.events[cause].needed = true
		}
	}
	var next int32
	for _, this := range r.events {
		if !this.needed && this.to > this.from {
			packed, next = pack(packed, nodes[next:this.from]...), this.to
		}
	}
	return pack(packed, nodes[next:]...)
}
