package canon

import (
	"cmp"
	"slices"
)

// A partition orders a graph's vertices into cells. A cell is known by its first
// place. Nothing that it does to the cells depends on how the vertices are numbered.
type partition struct {
	// The neighbours of v are adjacent[offsets[v]:offsets[v+1]].
	offsets, adjacent []int32

	order, place []int32 // inverse to each other
	cell         []int32 // of each vertex
	size         []int32 // of each cell
	cuts         []int32 // the places at which cells were split, oldest first

	queue  []int32 // the cells that have yet to split the others
	queued []bool
	steps  int64

	// Scratch for splitBy; hits and moved are zero between calls.
	hits, moved, hitVertices, hitCells []int32
	sorted                             []uint64
}

func (p *partition) neighbours(v int32) []int32 { return p.adjacent[p.offsets[v]:p.offsets[v+1]] }

func (p *partition) discrete() bool { return len(p.cuts)+1 >= len(p.order) }

// load starts from the colour classes, all of them queued.
func (p *partition) load(g Graph) {
	n := len(g.Colours)
	p.offsets = resize(p.offsets, n+2)
	p.adjacent = resize(p.adjacent, 2*len(g.Edges))
	clear(p.offsets)
	for _, e := range g.Edges {
		p.offsets[e[0]+2]++
		p.offsets[e[1]+2]++
	}
	for v := range n {
		p.offsets[v+2] += p.offsets[v+1]
	}
	for _, e := range g.Edges {
		for side, v := range e {
			p.adjacent[p.offsets[v+1]] = e[1-side]
			p.offsets[v+1]++
		}
	}
	for _, s := range []*[]int32{&p.order, &p.place, &p.cell, &p.size, &p.hits, &p.moved} {
		*s = resize(*s, n)
		clear(*s)
	}
	p.queued = resize(p.queued, n)
	clear(p.queued)
	p.queue = p.queue[:0]
	p.cuts = p.cuts[:0]
	p.steps = 0
	for v := range p.order {
		p.order[v] = int32(v)
	}
	slices.SortFunc(p.order, func(u, v int32) int { return cmp.Compare(g.Colours[u], g.Colours[v]) })
	var cell int32
	for i, v := range p.order {
		if g.Colours[v] != g.Colours[p.order[cell]] {
			cell = int32(i)
			p.cuts = append(p.cuts, cell)
		}
		p.place[v], p.cell[v] = int32(i), cell
		p.size[cell]++
		p.enqueue(cell)
	}
}

func (p *partition) enqueue(cell int32) {
	if !p.queued[cell] {
		p.queued[cell] = true
		p.queue = append(p.queue, cell)
	}
}

func (p *partition) move(v, to int32) {
	other, from := p.order[to], p.place[v]
	p.order[to], p.place[v] = v, to
	p.order[from], p.place[other] = other, from
}

// cut makes a new cell of a cell's vertices from this place on.
func (p *partition) cut(cell, at int32) {
	end := cell + p.size[cell]
	p.size[cell], p.size[at] = at-cell, end-at
	for _, v := range p.order[at:end] {
		p.cell[v] = at
	}
	p.cuts = append(p.cuts, at)
}

// undo takes back all but the first cuts.
func (p *partition) undo(cuts int) {
	for _, at := range slices.Backward(p.cuts[cuts:]) {
		cell := p.cell[p.order[at-1]]
		for _, v := range p.order[at : at+p.size[at]] {
			p.cell[v] = cell
		}
		p.size[cell] += p.size[at]
	}
	p.cuts = p.cuts[:cuts]
}

// individualise gives a vertex a cell of its own.
func (p *partition) individualise(v int32) {
	cell := p.cell[v]
	last := cell + p.size[cell] - 1
	p.move(v, last)
	p.cut(cell, last)
	p.enqueue(last)
}

// splitBy splits every cell by its vertices' numbers of neighbours in the splitter,
// and returns a hash of what it saw.
func (p *partition) splitBy(splitter int32) (hash uint64) {
	vertices, cells := p.hitVertices[:0], p.hitCells[:0]
	for _, u := range p.order[splitter : splitter+p.size[splitter]] {
		neighbours := p.neighbours(u)
		p.steps += int64(len(neighbours)) + 1
		for _, v := range neighbours {
			if p.hits[v] == 0 {
				vertices = append(vertices, v)
			}
			p.hits[v]++
		}
	}
	for _, v := range vertices {
		cell := p.cell[v]
		hash += mix(cell, p.hits[v])
		if p.size[cell] == 1 {
			continue
		}
		p.moved[cell]++
		if p.moved[cell] == 1 {
			cells = append(cells, cell)
		}
		p.move(v, cell+p.size[cell]-p.moved[cell])
	}
	slices.Sort(cells)
	for _, cell := range cells {
		p.split(cell)
	}
	for _, v := range vertices {
		p.hits[v] = 0
	}
	p.hitVertices, p.hitCells = vertices, cells
	return hash
}

// mix hashes a pair of numbers, with constants from SplitMix64.
func mix(a, b int32) uint64 {
	x := (uint64(a)<<32 | uint64(b)) * 0x9e3779b97f4a7c15
	return (x ^ x>>29) * 0xbf58476d1ce4e5b9
}

// split cuts a cell, whose hit vertices stand at its end, wherever the hits differ.
func (p *partition) split(cell int32) {
	end := cell + p.size[cell]
	start := end - p.moved[cell]
	p.moved[cell] = 0
	p.sortByHits(start, end)
	for at := end - 1; at >= max(start, cell+1); at-- {
		if p.hits[p.order[at]] != p.hits[p.order[at-1]] {
			p.cut(cell, at)
		}
	}
	// If the whole has already split the others, one part follows from the rest (Hopcroft).
	spared := cell
	for part := cell; !p.queued[cell] && part < end; part += p.size[part] {
		if p.size[part] > p.size[spared] {
			spared = part
		}
	}
	for part := cell; part < end; part += p.size[part] {
		if part != spared {
			p.enqueue(part)
		}
	}
}

func (p *partition) sortByHits(start, end int32) {
	vertices := p.order[start:end]
	if !slices.ContainsFunc(vertices[1:], func(v int32) bool { return p.hits[v] != p.hits[vertices[0]] }) {
		return
	}
	p.sorted = p.sorted[:0]
	for _, v := range vertices {
		p.sorted = append(p.sorted, uint64(p.hits[v])<<32|uint64(v))
	}
	slices.Sort(p.sorted)
	for i, entry := range p.sorted {
		v := int32(uint32(entry))
		vertices[i], p.place[v] = v, start+int32(i)
	}
}

// target gives the first of the largest cells, and the first cell that is not single.
// All cells before from must be single.
func (p *partition) target(from int32) (largest, first int32) {
	for p.size[from] == 1 {
		from++
	}
	largest = from
	for cell := from; int(cell) < len(p.order); cell += p.size[cell] {
		p.steps++
		if p.size[cell] > p.size[largest] {
			largest = cell
		}
	}
	return largest, from
}

// relabel lists the neighbours of each place of a discrete partition, in order.
func (p *partition) relabel(graph []int32) []int32 {
	graph = resize(graph, len(p.adjacent))
	next := p.hits // borrowed: where the next neighbour of each vertex goes
	var filled int32
	for _, v := range p.order {
		next[v] = filled
		filled += p.offsets[v+1] - p.offsets[v]
	}
	for place, v := range p.order {
		for _, u := range p.neighbours(v) {
			graph[next[u]] = int32(place)
			next[u]++
		}
	}
	clear(next)
	p.steps += int64(len(graph) + len(p.order))
	return graph
}
