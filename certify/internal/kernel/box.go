package kernel

import "slices"

// A span is the least and the greatest count that a cell may still have.
type span struct{ least, most int32 }

func (s span) meet(other span) span  { return span{max(s.least, other.least), min(s.most, other.most)} }
func (s span) plus(other span) span  { return span{s.least + other.least, s.most + other.most} }
func (s span) holds(inner span) bool { return s.least <= inner.least && inner.most <= s.most }
func (s span) empty() bool           { return s.least > s.most }

// A box holds a span for each cell of a level. At a node of a case's tree it stands for
// the assignments that keep to these spans and have the case's counts.
type box []span

func (b box) empty() bool { return slices.ContainsFunc(b, span.empty) }

// start gives the box of a whole region.
func (r *region) start(b box) box {
	for _, size := range r.level.sizes {
		b = append(b, span{0, size})
	}
	for _, limit := range r.limits {
		b[limit.Cell] = b[limit.Cell].meet(span{int32(limit.Least), int32(limit.Most)})
	}
	r.settleAll(b)
	return b
}

// A family is the cells inside one cell of the parent. It is counted if the region gives
// that cell's count, and then their counts add up to it.
func (r *region) family(cell int32) (parent int32, counted bool) {
	if len(r.counts) == 0 {
		return 0, false
	}
	parent = r.level.up[cell]
	return parent, int(parent) < len(r.counts)
}

// settle narrows each span of a counted family to what the others leave for it.
func (r *region) settle(b box, parent int32) {
	var total span
	for _, cell := range r.level.inside[parent] {
		total = total.plus(b[cell])
	}
	count := r.counts[parent]
	for _, cell := range r.level.inside[parent] {
		others := span{total.least - b[cell].least, total.most - b[cell].most}
		b[cell] = b[cell].meet(span{count - others.most, count - others.least})
	}
}

func (r *region) settleAll(b box) {
	for parent := range r.counts {
		r.settle(b, int32(parent))
	}
}

// narrow keeps one cell within a span.
func (r *region) narrow(b box, cell int32, within span) {
	b[cell] = b[cell].meet(within)
	if parent, counted := r.family(cell); counted {
		r.settle(b, parent)
	}
}
