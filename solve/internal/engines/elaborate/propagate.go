package elaborate

import (
	"cmp"
	"slices"

	"hatcheck/claim"
)

// A literal is twice its variable, plus one if it is negative.
type literal int32

func literalOf(l claim.Lit) literal {
	if l < 0 {
		return literal(-2*l + 1)
	}
	return literal(2 * l)
}

func (l literal) variable() int32 { return int32(l >> 1) }

func (l literal) not() literal { return l ^ 1 }

func (l literal) lit() claim.Lit { return claim.Lit(l.variable()) * claim.Lit(1-2*(l&1)) }

// A ref is the index of a node.
type ref int32

const none ref = -1

// A node is a clause of the formula, half of a native row, a lemma, or a literal
// that holds outright. They are made in that order, each after all that it needs.
type node struct {
	start, size int32 // of its literals in the arena
	watched     bool
	// needed nodes are those that the contradiction is known to rest on.
	needed bool
}

// A half is an inequality Σ weight·literal ≥ bound, with the heaviest terms first.
type half struct {
	row     int
	weights []int64
	slack   int64
}

type watch struct {
	clause  ref
	blocker literal
}

type occurrence struct {
	half   ref
	weight int64
}

// The tiers of clauses, in the order in which they propagate.
const (
	neededTier = iota
	otherTier
)

// A propagator does unit propagation by watched literals on clauses, and by slack
// on native rows. It tries needed clauses first, which keeps the proof small.
type propagator struct {
	nodes     []node
	arena     []literal
	firstHalf ref
	halves    []half

	value       []int8 // by literal
	reason      []ref  // by variable
	position    []int32
	trail       []literal
	watches     [2][][]watch   // by tier and by literal
	heads       [2]int         // how much of the trail each tier has propagated
	occurrences [][]occurrence // by literal; nil without native rows
	work        int
}

func newPropagator(vars int) propagator {
	return propagator{
		value: make([]int8, 2*vars+2), reason: make([]ref, vars+1), position: make([]int32, vars+1),
		watches: [2][][]watch{make([][]watch, 2*vars+2), make([][]watch, 2*vars+2)},
	}
}

func (p *propagator) literals(r ref) []literal {
	n := p.nodes[r]
	return p.arena[n.start : n.start+n.size]
}

func (p *propagator) newNode(lits ...literal) ref {
	p.nodes = append(p.nodes, node{start: int32(len(p.arena)), size: int32(len(lits))})
	p.arena = append(p.arena, lits...)
	return ref(len(p.nodes) - 1)
}

// addHalf takes sign·Σ ≥ sign·bound, before anything is assigned.
func (p *propagator) addHalf(index int, row claim.Row, sign int64) {
	if p.occurrences == nil {
		p.occurrences = make([][]occurrence, len(p.value))
	}
	terms := slices.Clone(row.Terms)
	slices.SortStableFunc(terms, func(a, b claim.Term) int { return cmp.Compare(max(b.Coef, -b.Coef), max(a.Coef, -a.Coef)) })
	h := half{row: index, slack: -sign * row.Bound}
	var lits []literal
	for _, t := range terms {
		l := literalOf(t.Var.Lit())
		weight := sign * t.Coef
		h.slack += max(weight, 0)
		if weight < 0 {
			l, weight = l.not(), -weight
		}
		lits = append(lits, l)
		h.weights = append(h.weights, weight)
		p.occurrences[l] = append(p.occurrences[l], occurrence{ref(len(p.nodes)), weight})
	}
	p.newNode(lits...)
	p.halves = append(p.halves, h)
}

func (p *propagator) assign(l literal, reason ref) {
	p.value[l], p.value[l.not()] = 1, -1
	p.reason[l.variable()] = reason
	p.position[l.variable()] = int32(len(p.trail))
	p.trail = append(p.trail, l)
	p.shift(l.not(), -1)
}

func (p *propagator) undo(size int) {
	for _, l := range p.trail[size:] {
		p.value[l], p.value[l.not()] = 0, 0
		p.shift(l.not(), 1)
	}
	p.trail = p.trail[:size]
	p.heads = [2]int{size, size}
}

// shift adds a literal's weights, times a sign, to the slack of the halves that hold it.
func (p *propagator) shift(l literal, sign int64) {
	if p.occurrences != nil {
		for _, o := range p.occurrences[l] {
			p.halves[o.half-p.firstHalf].slack += sign * o.weight
		}
	}
}

// attach watches the two literals that will be the first not to be false as the
// trail is undone. It assigns a unit, and reports whether the clause is violated.
func (p *propagator) attach(r ref) (violated bool) {
	lits := p.literals(r)
	for i := range min(2, len(lits)) {
		for k := i + 1; k < len(lits) && p.value[lits[i]] < 0; k++ {
			if p.value[lits[k]] >= 0 || p.position[lits[k].variable()] > p.position[lits[i].variable()] {
				lits[i], lits[k] = lits[k], lits[i]
			}
		}
	}
	if len(lits) == 0 || p.value[lits[0]] < 0 {
		return true
	}
	if len(lits) > 1 {
		p.watch(r)
	}
	if p.value[lits[0]] == 0 && (len(lits) == 1 || p.value[lits[1]] < 0) {
		p.assign(lits[0], r)
	}
	return false
}

func (p *propagator) lists(r ref) [][]watch {
	if p.nodes[r].needed {
		return p.watches[neededTier]
	}
	return p.watches[otherTier]
}

func (p *propagator) watch(r ref) {
	lists, lits := p.lists(r), p.literals(r)
	lists[lits[0]] = append(lists[lits[0]], watch{r, lits[1]})
	lists[lits[1]] = append(lists[lits[1]], watch{r, lits[0]})
	p.nodes[r].watched = true
}

func (p *propagator) unwatch(r ref) {
	if !p.nodes[r].watched {
		return
	}
	lists := p.lists(r)
	for _, l := range p.literals(r)[:2] {
		list := lists[l]
		i := len(list) - 1
		for list[i].clause != r {
			i--
		}
		list[i] = list[len(list)-1]
		lists[l] = list[:len(list)-1]
	}
	p.nodes[r].watched = false
}

func (p *propagator) need(r ref) {
	if n := p.nodes[r]; !n.needed {
		p.unwatch(r)
		p.nodes[r].needed = true
		if n.watched {
			p.watch(r)
		}
	}
}

// propagate gives the node that is violated, or none.
func (p *propagator) propagate() ref {
	conflict := none
	for conflict == none && p.heads[otherTier] < len(p.trail) {
		tier := otherTier
		if p.heads[neededTier] < len(p.trail) {
			tier = neededTier
		}
		falsified := p.trail[p.heads[tier]].not()
		p.heads[tier]++
		conflict = p.visit(p.watches[tier], falsified)
		if tier == neededTier && p.occurrences != nil {
			for _, o := range p.occurrences[falsified] {
				if conflict == none && p.force(o.half) {
					conflict = o.half
				}
			}
		}
	}
	return conflict
}

// force assigns what a half demands, and reports whether it is violated.
func (p *propagator) force(r ref) (violated bool) {
	h := &p.halves[r-p.firstHalf]
	for i, l := range p.literals(r) {
		if h.slack < 0 || h.weights[i] <= h.slack {
			break
		}
		p.work++
		if p.value[l] == 0 {
			p.assign(l, r)
		}
	}
	return h.slack < 0
}

// visit moves the watches off a literal that has become false, and gives a violated clause or none.
func (p *propagator) visit(lists [][]watch, falsified literal) ref {
	list, value := lists[falsified], p.value
	kept := 0
	p.work += 1 + len(list)
watching:
	for i, w := range list {
		if value[w.blocker] <= 0 {
			lits := p.literals(w.clause)
			other := lits[0] ^ lits[1] ^ falsified
			w.blocker = other
			if value[other] <= 0 {
				for k := 2; k < len(lits); k++ {
					if l := lits[k]; value[l] >= 0 {
						lits[0], lits[1], lits[k] = other, l, falsified
						lists[l] = append(lists[l], w)
						continue watching
					}
				}
				if value[other] < 0 {
					lists[falsified] = append(list[:kept], list[i:]...)
					return w.clause
				}
				p.assign(other, w.clause)
			}
		}
		list[kept] = w
		kept++
	}
	lists[falsified] = list[:kept]
	return none
}
