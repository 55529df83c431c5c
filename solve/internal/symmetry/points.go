package symmetry

import (
	"cmp"
	"context"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/group"
	"hatcheck/internal/scheduler"
	"hatcheck/internal/wyrand"
)

const (
	// maxFamily bounds the families of sets that are sought.
	maxFamily = 128
	// trialsPerPoint sets how long the search goes on. If the group acts on m points, two
	// random elements fix a common one about once in m trials, and generate enough of its
	// stabiliser in a good part of those.
	trialsPerPoint = 40
	// maxSearchWork bounds the search, in variables visited, to some tenths of a second.
	maxSearchWork = 1 << 25
)

// A family is an orbit of sets of variables. Its sets can serve as points.
type family struct {
	sets [][]int32
	// moves holds the action of each generator on the sets.
	moves []group.Permutation
	// straddle counts the terms of all rows that one set parts from the rest of their row. Adding
	// a word's parity to each of its bits gives other digits with the same group, but the subcubes
	// of those hold no neighbours, and splitting along them proves nothing.
	straddle int
}

// simpler orders families by size, and then by how well their sets follow the rows.
func simpler(a, b *family) int {
	return cmp.Or(cmp.Compare(len(a.sets), len(b.sets)), cmp.Compare(a.straddle, b.straddle))
}

// A pointSearch looks for small families. The stabiliser of a point has that point's set of
// variables among its orbits, so it tries the orbits of groups that two random elements generate.
type pointSearch struct {
	model      *claim.Model
	generators []group.Permutation
	orbits     group.Orbits
	namings    []naming
	// seen holds the hash of each set whose family has been listed, or found too large.
	seen map[uint64]bool
	work int
	// larger is set if families are wanted even if they have more sets than there are points already.
	larger bool
}

// A Family is the orbit of a Set of variables, which are counted from 0.
type Family struct {
	Set []int32
	// Moves holds the action of each generator on the orbit, whose member 0 is the Set.
	Moves []group.Permutation
}

// Families finds short orbits of sets under the group that these permutations of the variables
// generate. The shortest come first.
func Families(ctx context.Context, model *claim.Model, generators []group.Permutation) ([]Family, error) {
	s := &pointSearch{model: model, generators: generators, larger: true}
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	var known []*family
	for _, n := range s.namings {
		known = append(known, n.known...)
	}
	slices.SortStableFunc(known, simpler)
	families := make([]Family, len(known))
	for i, f := range known {
		families[i] = Family{f.sets[0], f.moves}
	}
	return families, nil
}

func (s *pointSearch) run(ctx context.Context) error {
	vars := s.model.Vars
	s.orbits, s.seen = group.Singletons(vars), map[uint64]bool{}
	for _, a := range s.generators {
		if err := scheduler.Yield(ctx); err != nil {
			return err
		}
		s.orbits = s.orbits.Join(a)
	}
	s.namings = make([]naming, s.orbits.Count)
	for v, orbit := range s.orbits.Of {
		n := &s.namings[orbit]
		n.variables = append(n.variables, int32(v))
		n.points++
	}
	draw, singletons := randomElements(vars, s.generators), group.Singletons(vars)
	for trial := 0; trial < s.trialsWanted() && s.work < maxSearchWork; trial++ {
		if err := scheduler.Yield(ctx); err != nil {
			return err
		}
		s.try(singletons.Join(draw()).Join(draw()))
		s.work += 4 * vars
	}
	return nil
}

// limit bounds the families that are of use to a naming.
func (s *pointSearch) limit(n *naming) int {
	if s.larger {
		return min(2*len(n.variables), maxFamily)
	}
	return min(n.points, len(n.variables)-1, maxFamily)
}

// smallestProduct is the size of the least orbit that could have fewer points than variables.
const smallestProduct = 6

func (s *pointSearch) trialsWanted() (trials int) {
	for _, n := range s.namings {
		if len(n.variables) >= smallestProduct {
			trials = max(trials, trialsPerPoint*s.limit(&n))
		}
	}
	return trials
}

// randomElements draws elements by product replacement.
func randomElements(vars int, generators []group.Permutation) (draw func() group.Permutation) {
	const poolSize = 10
	var pool []group.Permutation
	for len(pool) < poolSize {
		pool = append(pool, generators...)
	}
	random, running := wyrand.Rand(0), group.Identity(vars)
	return func() group.Permutation {
		i := random.Below(len(pool))
		j := (i + 1 + random.Below(len(pool)-1)) % len(pool)
		pool[i] = group.Product(pool[i], pool[j])
		running = group.Product(running, pool[i])
		return running
	}
}

// try takes, in each orbit of the group, the smallest of a subgroup's orbits.
func (s *pointSearch) try(parts group.Orbits) {
	if parts.Count == s.orbits.Count {
		return
	}
	sizes := make([]int, parts.Count)
	for _, part := range parts.Of {
		sizes[part]++
	}
	for i := range s.namings {
		n := &s.namings[i]
		least := slices.MinFunc(n.variables, func(u, v int32) int { return cmp.Compare(sizes[parts.Of[u]], sizes[parts.Of[v]]) })
		part, limit := parts.Of[least], s.limit(n)
		if sizes[part] == len(n.variables) || sizes[part]*limit < len(n.variables) {
			continue
		}
		set := slices.DeleteFunc(slices.Clone(n.variables), func(v int32) bool { return parts.Of[v] != part })
		if f := s.family(set, limit); f != nil {
			f.straddle = s.straddle(set)
			n.consider(f, len(s.orbits.Of))
		}
	}
}

// family lists the images of a set. It is nil if they are more than the limit, or have been seen.
func (s *pointSearch) family(set []int32, limit int) *family {
	hash := uint64(0)
	for _, v := range set {
		hash += key(v)
	}
	if s.seen[hash] {
		return nil
	}
	s.seen[hash] = true
	f, index := &family{sets: [][]int32{set}, moves: make([]group.Permutation, len(s.generators))}, map[uint64]int32{hash: 0}
	for next := 0; next < len(f.sets); next++ {
		for g, a := range s.generators {
			s.work += len(set)
			hash = 0
			for _, v := range f.sets[next] {
				hash += key(a[v])
			}
			if _, known := index[hash]; !known {
				if len(f.sets) == limit {
					return nil
				}
				index[hash], s.seen[hash] = int32(len(f.sets)), true
				f.sets = append(f.sets, group.Product(a, f.sets[next]))
			}
			f.moves[g] = append(f.moves[g], index[hash])
		}
	}
	return f
}

func (s *pointSearch) straddle(set []int32) (parted int) {
	member := make([]bool, s.model.Vars)
	for _, v := range set {
		member[v] = true
	}
	for _, row := range s.model.Rows {
		inside := 0
		for _, t := range row.Terms {
			if member[t.Var-1] {
				inside++
			}
		}
		parted += min(inside, len(row.Terms)-inside)
		s.work += len(row.Terms)
	}
	return parted
}

// key stands for a variable or a point in the hash of a set, which is the sum over its members.
func key(member int32) uint64 { return wyrand.Mix(uint64(member)) }

// action numbers the chosen sets. Those that hold more variables come first, so that a
// product is split along its binary digits first, which gives the smallest proofs.
func (s *pointSearch) action(ctx context.Context) (*action, error) {
	var families []*family
	for _, n := range s.namings {
		if err := scheduler.Yield(ctx); err != nil {
			return nil, err
		}
		n.finish(s.model.Vars)
		if n.chosen == nil && len(n.variables) > 1 {
			n.chosen = []*family{s.singles(n.variables)}
		}
		families = append(families, n.chosen...)
	}
	slices.SortStableFunc(families, func(a, b *family) int { return cmp.Compare(len(b.sets[0]), len(a.sets[0])) })
	return newAction(s.orbits, families), nil
}

// singles is the family in which each variable of an orbit is a set by itself.
func (s *pointSearch) singles(variables []int32) *family {
	f, place := new(family), make(map[int32]int, len(variables))
	for i, v := range variables {
		f.sets, place[v] = append(f.sets, variables[i:i+1]), i
	}
	for _, a := range s.generators {
		f.moves = append(f.moves, group.Tabulate(len(variables), func(i int) int {
			if v := variables[i]; a[v] != v {
				return place[a[v]]
			}
			return i
		}))
	}
	return f
}
