package kernel

import (
	"errors"
	"flag"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hatcheck/certify/internal/kernel/kerneltest"
	"hatcheck/claim"
)

var caseModels = flag.Int("case-models", 150, "how many random models TestAcceptedCasesAreEmpty tries")

// A forger tries to get false cases past a checker. It knows nothing of boxes: it grows a tree
// by whichever random node the checker does not object to, and so walks into any gap there is.
type forger struct {
	*rand.Rand
	*checker
	t *testing.T
	// The variables are the words over these alphabets, and a level's cells are their prefixes.
	alphabets []int
	solutions []claim.Assignment
	declared  []*claim.Step // the levels
	verdict   error         // on the latest tree
	tally     map[string]int
}

func newForger(t *testing.T, seed uint64, tally map[string]int) *forger {
	f := &forger{Rand: rand.New(rand.NewPCG(seed, 1)), t: t, tally: tally}
	f.alphabets = pick(f, [][]int{{2, 2}, {2, 2, 2}, {2, 2, 2}, {3, 2}, {2, 3}, {3, 3}})
	symmetries := [][]int64{f.symmetry(), f.symmetry(), f.symmetry()}
	var model *claim.Model
	var bound *big.Int
	for len(f.solutions) == 0 {
		model = f.modelWith(symmetries)
		bound = big.NewInt(int64(2 + f.IntN(model.Vars)))
		f.solutions = slices.Collect(kerneltest.Solutions(model, bound))
	}
	f.checker = newChecker(t.Context(), model, nil, bound)
	// Nobody reads this queue, so each tree is checked at once. A failure does not end the replay.
	f.workers.queue = make(chan *tree)
	f.workers.fail = func(err error) { f.verdict = err }
	for _, images := range symmetries {
		if err := f.offer(&claim.Step{Rule: claim.RuleSymmetry, Numbers: images}); err != nil {
			t.Fatal(err)
		}
	}
	return f
}

func pick[T any](f *forger, among []T) T { return among[f.IntN(len(among))] }

// prefixes numbers the words by their first letters.
func (f *forger) prefixes(length int) (cells []int64) {
	for v := range wordCount(f.alphabets) {
		cells = append(cells, int64(v/wordCount(f.alphabets[length:])))
	}
	return cells
}

func wordCount(alphabets []int) int {
	count := 1
	for _, letters := range alphabets {
		count *= letters
	}
	return count
}

// symmetry permutes the letters of one place, and may exchange it with another.
func (f *forger) symmetry() (images []int64) {
	place, other := f.IntN(len(f.alphabets)), f.IntN(len(f.alphabets))
	if f.alphabets[other] != f.alphabets[place] {
		other = place
	}
	letters, becomes := f.alphabets[place], f.Perm(f.alphabets[place])
	worth, otherWorth := wordCount(f.alphabets[place+1:]), wordCount(f.alphabets[other+1:])
	for v := range wordCount(f.alphabets) {
		a := v / worth % letters
		v += (becomes[a] - a) * worth
		a, b := becomes[a], v/otherWorth%letters
		images = append(images, int64(v+(b-a)*(worth-otherWorth)+1))
	}
	return images
}

// modelWith holds the orbits of a few rows, each in the counts of some level.
func (f *forger) modelWith(symmetries [][]int64) *claim.Model {
	vars := wordCount(f.alphabets)
	model := &claim.Model{Vars: vars, Sense: claim.Minimise, Cost: sumOfVars(vars)}
	for range 2 + f.IntN(2) {
		coefs := map[int64]int64{}
		cells := f.prefixes(1 + f.IntN(len(f.alphabets)))
		for range 1 + f.IntN(3) {
			coefs[pick(f, cells)] = pick(f, []int64{-2, -1, 1, 1, 1, 2})
		}
		var terms []claim.Term
		for v, cell := range cells {
			terms = append(terms, claim.Term{Coef: coefs[cell], Var: claim.Var(v + 1)})
		}
		model.Rows = append(model.Rows, claim.Row{Terms: claim.Collect(terms), Equal: f.IntN(5) == 0, Bound: int64(f.IntN(5) - 1)})
	}
	for i := 0; i < len(model.Rows); i++ {
		for _, images := range symmetries {
			row := model.Rows[i]
			row.Terms = slices.Clone(row.Terms)
			for j, term := range row.Terms {
				row.Terms[j].Var = claim.Var(images[term.Var-1])
			}
			row.Terms = claim.Collect(row.Terms)
			same := func(other claim.Row) bool {
				return other.Bound == row.Bound && other.Equal == row.Equal && slices.Equal(other.Terms, row.Terms)
			}
			if !slices.ContainsFunc(model.Rows, same) {
				model.Rows = append(model.Rows, row)
			}
		}
	}
	return model
}

// offer applies a step, and takes it back if it is wrong.
func (f *forger) offer(step *claim.Step) error {
	step.ID, f.verdict = f.lastID+1, nil
	err := f.apply(step)
	if f.verdict != nil {
		return errors.Join(f.verdict, f.forget([]claim.ID{step.ID}))
	}
	return err
}

// declareLevels offers each level every parent, fact and symmetry, and keeps what is let through.
// Among the facts is an assumption, and among the levels one with random cells.
func (f *forger) declareLevels() {
	if err := f.offer(&claim.Step{Rule: claim.RuleAssume, Row: claim.AtLeast(sumOfVars(f.model.Vars), 3)}); err != nil {
		f.t.Fatal(err)
	}
	facts := f.Perm(int(f.lastID) + 1)
	for length := range len(f.alphabets) + 2 {
		stated := claim.Level{Cells: f.prefixes(min(length, len(f.alphabets)))}
		if length > len(f.alphabets) {
			stated.Cells = f.prefixes(len(f.alphabets) - 1)
			f.Shuffle(len(stated.Cells), func(i, j int) { stated.Cells[i], stated.Cells[j] = stated.Cells[j], stated.Cells[i] })
		}
		fits := func(l claim.Level) bool {
			l.Cells = stated.Cells
			return f.offer(&claim.Step{Rule: claim.RuleLevel, Level: &l}) == nil
		}
		for _, parent := range f.declared {
			if fits(claim.Level{Parent: parent.ID}) && (stated.Parent == 0 || f.IntN(5) > 0) {
				stated.Parent = parent.ID
			}
		}
		for _, number := range facts {
			id := []claim.ID{claim.ID(number)}
			if fits(claim.Level{Rows: id}) {
				stated.Rows = append(stated.Rows, id...)
			} else if fits(claim.Level{Symmetries: id}) {
				stated.Symmetries = append(stated.Symmetries, id...)
			}
		}
		step := &claim.Step{Rule: claim.RuleLevel, Level: &stated}
		if err := f.offer(step); err != nil {
			f.t.Fatal(err)
		}
		f.declared = append(f.declared, step)
	}
}

// countsOf counts the ones in each cell of a level, as the level was stated.
func (f *forger) countsOf(x claim.Assignment, level claim.ID) (counts []int64) {
	for _, step := range f.declared {
		if step.ID == level {
			counts = make([]int64, slices.Max(step.Level.Cells)+1)
			for v, cell := range step.Level.Cells {
				counts[cell] += x.Sum([]claim.Term{{Coef: 1, Var: claim.Var(v + 1)}})
			}
		}
	}
	return counts
}

// regionNearASolution gives a case without a tree. It may well hold the solution.
func (f *forger) regionNearASolution(level *claim.Step) claim.Case {
	x := slices.Clone(pick(f, f.solutions))
	for range f.IntN(4) {
		v := f.IntN(len(x))
		x[v] = !x[v]
	}
	c := claim.Case{Level: level.ID, Counts: f.countsOf(x, level.Level.Parent)}
	if f.IntN(3) == 0 {
		c.Counts = c.Counts[:f.IntN(len(c.Counts)+1)]
	}
	counts := f.countsOf(x, level.ID)
	for range pick(f, []int{0, 0, 1, 1, 2}) {
		cell := f.IntN(len(counts))
		c.Limits = append(c.Limits, claim.Limit{Cell: int64(cell), Least: max(counts[cell]-f.Int64N(3)/2, 0), Most: counts[cell]})
	}
	return c
}

func (f *forger) node(kind claim.NodeKind, level *claim.Level, earlier []claim.ID) claim.Node {
	var numbers []int64
	switch kind {
	case claim.NodeAtLeast, claim.NodeAtMost:
		return claim.Node{Kind: kind, Numbers: []int64{pick(f, level.Cells), f.Int64N(1 + f.Int64N(5))}}
	case claim.NodeSum:
		terms := pick(f, []int{0, 1, 1, 1, 1, 2, 2, 3})
		for range terms {
			numbers = append(numbers, int64(f.IntN(len(level.Rows)/terms+1)), pick(f, []int64{-1, 1, 1, 1, 2}))
		}
		return claim.Node{Kind: kind, Numbers: numbers}
	case claim.NodeSee:
		numbers = []int64{int64(pick(f, earlier))}
	}
	for range f.IntN(4) {
		numbers = append(numbers, int64(f.IntN(max(len(level.Symmetries), 1))))
	}
	return claim.Node{Kind: kind, Numbers: numbers}
}

// grow adds nodes to a case until the checker accepts it, or until it seems hopeless.
func (f *forger) grow(c *claim.Case, level *claim.Level) (accepted bool) {
	const mostNodes, mirrorTries, leafTries, mostTries = 24, 2, 16, 40
	earlier := append(slices.Sorted(maps.Keys(f.regions)), 0)
	for tries := 0; tries < mostTries && len(c.Tree) < mostNodes; tries++ {
		kind := pick(f, []claim.NodeKind{claim.NodeSum, claim.NodeSee})
		switch {
		case tries < mirrorTries && len(c.Tree) > 0:
			kind = claim.NodeMirror
		case tries > leafTries && f.IntN(3) > 0, len(c.Tree) == 0 && tries < leafTries/2:
			kind = pick(f, []claim.NodeKind{claim.NodeAtLeast, claim.NodeAtMost})
		}
		c.Tree = append(c.Tree, f.node(kind, level, earlier))
		switch err := f.offerCase(c); {
		case err == nil:
			return true
		case !strings.Contains(err.Error(), "still open"):
			c.Tree = c.Tree[:len(c.Tree)-1]
		case kind != claim.NodeMirror:
			tries = f.IntN(mirrorTries+1) - 1 // the next node has tries of its own
		}
	}
	return false
}

// mutant changes one thing in a case's region or tree.
func (f *forger) mutant(c claim.Case) *claim.Case {
	c.Counts, c.Limits, c.Tree = slices.Clone(c.Counts), slices.Clone(c.Limits), slices.Clone(c.Tree)
	at, nudge := f.IntN(len(c.Tree)), pick(f, []int64{-1, 1, -1, 1, 1 << 32})
	node := &c.Tree[at]
	switch choice := f.IntN(8); {
	case choice == 0 && len(c.Counts) > 0:
		c.Counts = c.Counts[:len(c.Counts)-1]
	case choice <= 1 && len(c.Counts) > 0:
		c.Counts[f.IntN(len(c.Counts))] += nudge
	case choice == 2 && len(c.Limits) > 0:
		c.Limits = c.Limits[1:]
	case choice <= 3 && len(c.Limits) > 0:
		*pick(f, []*int64{&c.Limits[0].Cell, &c.Limits[0].Least, &c.Limits[0].Most}) += nudge
	case choice == 4:
		c.Level = pick(f, f.declared).ID
	case choice == 5:
		c.Tree = slices.Delete(c.Tree, at, at+1)
	case choice == 6 && len(node.Numbers) > 0:
		node.Numbers = slices.Clone(node.Numbers)
		node.Numbers[f.IntN(len(node.Numbers))] += nudge
	default:
		node.Kind = claim.NodeKind(f.IntN(6))
	}
	return &c
}

// lookAlike rearranges the counts and limits of a true case, and closes the result by citing that
// case. Only some rearrangements are those of a symmetry.
func (f *forger) lookAlike(c claim.Case, id claim.ID, level *claim.Level) *claim.Case {
	c.Counts, c.Limits = slices.Clone(c.Counts), slices.Clone(c.Limits)
	f.Shuffle(len(c.Counts), func(i, j int) { c.Counts[i], c.Counts[j] = c.Counts[j], c.Counts[i] })
	for i := range c.Limits {
		if f.IntN(2) == 0 {
			c.Limits[i].Cell = pick(f, level.Cells)
		}
	}
	c.Tree = []claim.Node{f.node(claim.NodeSee, level, []claim.ID{id})}
	return &c
}

// offerCase fails the test if a case is accepted although a solution lies in its region.
func (f *forger) offerCase(c *claim.Case) error {
	step := &claim.Step{Rule: claim.RuleCase, Case: c}
	err := f.offer(step)
	if err == nil && f.holdsASolution(c) {
		f.t.Fatalf("%s was accepted, but it holds a solution of %+v", step.Append(nil), *f.model)
	}
	return err
}

func (f *forger) holdsASolution(c *claim.Case) bool {
	level := f.declared[slices.IndexFunc(f.declared, func(s *claim.Step) bool { return s.ID == c.Level })]
	return slices.ContainsFunc(f.solutions, func(x claim.Assignment) bool {
		counts := f.countsOf(x, c.Level)
		broken := func(l claim.Limit) bool { return counts[l.Cell] < l.Least || counts[l.Cell] > l.Most }
		return slices.Equal(f.countsOf(x, level.Level.Parent)[:len(c.Counts)], c.Counts) && !slices.ContainsFunc(c.Limits, broken)
	})
}

// record tallies what an accepted case made use of.
func (f *forger) record(c *claim.Case) {
	for i, node := range c.Tree {
		var cited region
		if node.Kind == claim.NodeSee {
			cited = *f.regions[claim.ID(node.Numbers[0])]
		}
		sum, see := node.Kind == claim.NodeSum, node.Kind == claim.NodeSee
		for use, used := range map[string]bool{
			"branch >=":                 node.Kind == claim.NodeAtLeast,
			"branch <=":                 node.Kind == claim.NodeAtMost,
			"mirror after a branch":     node.Kind == claim.NodeMirror && len(node.Numbers) > 0 && i > 1,
			"mirror that empties a box": sum && len(node.Numbers) == 0 && i > 1,
			"sum of several rows":       sum && len(node.Numbers) > 2,
			"sum in a family":           sum && len(node.Numbers) > 0 && len(c.Counts) > 0,
			"sum less an equality":      sum && slices.Contains(node.Numbers, -1),
			"see by a product":          see && len(node.Numbers) > 2,
			"see with limits":           see && len(cited.limits) > 0,
			"see on another level":      see && cited.level != f.levels[c.Level],
		} {
			if used {
				f.tally[use]++
			} else {
				f.tally[use] += 0 // so that a use that never comes is missed
			}
		}
	}
}

// TestAcceptedCasesAreEmpty checks the claim stated at the type region, by brute force.
func TestAcceptedCasesAreEmpty(t *testing.T) {
	tally := map[string]int{}
	for seed := range uint64(*caseModels) {
		f := newForger(t, seed, tally)
		f.declareLevels()
		for range 30 {
			level := pick(f, f.declared)
			c := f.regionNearASolution(level)
			if f.holdsASolution(&c) {
				tally["attempt on a false case"]++
			}
			if !f.grow(&c, level.Level) {
				continue
			}
			f.record(&c)
			id := f.lastID
			for range 20 {
				for kind, variant := range []*claim.Case{f.mutant(c), f.lookAlike(c, id, level.Level)} {
					if f.offerCase(variant) == nil {
						tally[[]string{"true mutant", "true look-alike"}[kind]]++
						delete(f.regions, f.lastID) // or later leaves would cite little but near copies
					}
				}
			}
		}
	}
	t.Log(tally)
	for use, count := range tally {
		if count < *caseModels/10 {
			t.Errorf("only %d of: %s", count, use)
		}
	}
}
