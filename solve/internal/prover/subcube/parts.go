package subcube

import (
	"context"
	"slices"

	"hatcheck/claim"
)

// classesPerPart evens out the parts. More would often take the plan, which runs on one core, through
// the level that holds most of the work.
const classesPerPart = 16

// Plan lists the classes of the first level that has enough for so many parts, and stores the
// trees above them. It returns their number.
func (p *Prover) Plan(ctx context.Context, limit int64, parts int) (classes int, err error) {
	p.planned = nil
	list, err := p.plan(ctx, limit, parts)
	if err == nil {
		p.planned = &plan{limit, parts, list}
	}
	return len(list), err
}

// A plan holds the classes that so many parts of a proof share out.
type plan struct {
	limit   int64
	parts   int
	classes []key
}

func (p *Prover) plan(ctx context.Context, limit int64, parts int) ([]key, error) {
	if p.planned != nil && p.planned.limit == limit && p.planned.parts == parts {
		return p.planned.classes, nil
	}
	b := p.newBrancher(ctx, limit)
	classes := []key{root}
	for len(classes) < classesPerPart*parts && classes[0].depth() < p.tower.Digits.Count {
		var below []key
		for cases := slices.Clone(classes); len(cases) > 0; cases = cases[1:] {
			t, _, err := p.treeOf(b, cases[0])
			if err != nil {
				return nil, err
			}
			for _, k := range t.cited {
				if k.depth() > cases[0].depth() {
					below = append(below, k)
				} else if k.postponed() {
					cases = append(cases, k)
				}
			}
		}
		if len(below) == 0 {
			return nil, nil
		}
		slices.Sort(below)
		classes = slices.Compact(below)
	}
	return classes, b.sortByRoom(classes)
}

// sortByRoom puts the hardest classes first, so that dealing them out in turn gives each part its share.
func (b *brancher) sortByRoom(classes []key) (err error) {
	rooms := make(map[key]int, len(classes))
	for _, k := range classes {
		if rooms[k], err = b.room(k); err != nil {
			return err
		}
	}
	slices.SortStableFunc(classes, func(x, y key) int { return rooms[y] - rooms[x] })
	return nil
}

// GrowPart stores the trees for one of so many parts of a proof: every so-manyth class of the
// Plan, and what lies below it. Once the store has all the parts, Proof needs hardly any search.
func (p *Prover) GrowPart(ctx context.Context, limit int64, part, parts int) error {
	classes, err := p.plan(ctx, limit, parts)
	var own []key
	for i := part; i < len(classes); i += parts {
		own = append(own, classes[i])
	}
	if err != nil || len(own) == 0 {
		return err
	}
	r := p.newRun(limit, nil)
	r.owner = &owner{planned: p.tower.built(own[0].depth() - 1)}
	var written claim.ID
	r.erase = func(...claim.ID) {}
	r.write = func(key, *tree, []claim.ID) (claim.ID, error) {
		written++
		return written, nil
	}
	_, err = r.refute(ctx, own)
	return err
}

// An owner keeps the parts of a proof from repeating each other. A class on a deeper level lies
// below several classes of the plan: its projections. It belongs to the one with the least
// invariant, and under any other it is closed at once by citing that one. A citation thus
// leads to a lesser invariant or to a deeper level, and never in a circle.
type owner struct {
	// planned is the level whose distributions are the plan's classes.
	planned *level
}

// ownedLevels bounds the levels below the plan's on which classes are given an owner, since the projections
// multiply. Any deeper class may be refuted in several parts.
const ownedLevels = 3

// leavesToOthers reports whether a cited case is a class of the plan. Its own part refutes it.
func (o *owner) leavesToOthers(k key) bool {
	return o != nil && k.depth() == o.planned.depth+1 && !k.postponed()
}

// citeOwner closes a node whose counts are all fixed, if they belong to another class of the plan.
func (b *brancher) citeOwner(counts []int64) (closed bool, err error) {
	if b.owner == nil || b.level.depth > b.owner.planned.depth+ownedLevels {
		return false, nil
	}
	_, own := b.leastProjection(b.parent, b.statement.counts)
	owning, least := b.leastProjection(b.level, counts)
	if least >= own {
		return false, nil
	}
	return true, b.cite(b.owner.planned, owning.apply(b.coarse[:0], counts, b.owner.planned), owning.word)
}

// leastProjection finds the projection of a distribution onto the plan's level that has the least invariant.
func (b *brancher) leastProjection(l *level, counts []int64) (best projection, least uint64) {
	planned := b.owner.planned
	if b.projected[l] == nil {
		b.projected[l] = l.projections(b.tower.Digits, planned)
	}
	for i, p := range b.projected[l] {
		b.coarse = p.apply(b.coarse[:0], counts, planned)
		if invariant := b.invariant(planned, b.coarse); i == 0 || invariant < least {
			best, least = p, invariant
		}
	}
	return best, least
}
