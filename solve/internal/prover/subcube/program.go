package subcube

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hatcheck/internal/scheduler"
)

// A span is the least and the greatest value that a count, or a form, may still have.
type span struct{ least, most int64 }

func (s span) floats() (least, most float64) { return float64(s.least), float64(s.most) }
func (s span) width() int64                  { return s.most - s.least }
func (s span) meet(other span) span          { return span{max(s.least, other.least), min(s.most, other.most)} }

// An entry is a multiple of a cell's count.
type entry struct {
	cell int32
	coef int64
}

// A program is a level's integer program, made small. A case gives the total of each family,
// so the count of the family's last cell follows from the others and is substituted. The
// rows of two sister cells then mostly become the two sides of one form.
//
// Its variables are the cells, and after them the forms.
type program struct {
	// columns are the cells that are not substituted.
	columns []int32
	forms   []form
	// uses lists the forms that each cell is in.
	uses [][]use
	// remainderOf holds the form that adds up all but the last cell of each family, or −1.
	remainderOf []int

	// start is the basis in which the equations are solved, without their columns, and
	// equations holds those columns.
	start, equations tableau
	// solvedFor marks the cells that the equations determine.
	solvedFor []bool
}

// A form is a sum of multiples of columns, which rows bound.
type form struct {
	entries []entry
	sources []source
	// remainder is the last cell of a family of three or more if the form adds up the others, and otherwise −1.
	remainder int32
	equation  bool
}

// A use is a form that a cell is in, with its coefficient there.
type use struct {
	form int32
	coef int64
}

// A source says that a row is sign·form plus multiples of the families' totals.
type source struct {
	row    int32
	sign   int64
	totals []entry // whose cells are those of the level above
}

func newProgram(ctx context.Context, l *level) (*program, error) {
	p := &program{uses: make([][]use, len(l.sizes))}
	for cell := range int32(len(l.sizes)) {
		if !l.substituted(cell) {
			p.columns = append(p.columns, cell)
		}
	}
	known := map[string]int{}
	for i, row := range l.rows {
		entries, from := l.substitute(row.entries)
		from.row = int32(i)
		key := fmt.Sprint(entries)
		if _, seen := known[key]; !seen {
			known[key] = len(p.forms)
			p.forms = append(p.forms, form{entries: entries, remainder: -1})
		}
		f := &p.forms[known[key]]
		f.sources, f.equation = append(f.sources, from), f.equation || row.equal
	}
	for _, family := range l.families {
		p.remainderOf = append(p.remainderOf, -1)
		if last := len(family) - 1; last >= 2 {
			p.remainderOf[len(p.remainderOf)-1] = len(p.forms)
			others := form{remainder: family[last]}
			for _, cell := range family[:last] {
				others.entries = append(others.entries, entry{cell, 1})
			}
			p.forms = append(p.forms, others)
		}
	}
	for i, f := range p.forms {
		for _, e := range f.entries {
			if f.remainder < 0 {
				p.uses[e.cell] = append(p.uses[e.cell], use{int32(i), e.coef})
			}
		}
	}
	return p, p.solveEquations(ctx)
}

// substitute writes a row's terms without the last cell of any family, and so that the first is positive.
func (l *level) substitute(terms []entry) ([]entry, source) {
	from, coefs := source{sign: 1}, map[int32]int64{}
	for _, e := range terms {
		if !l.substituted(e.cell) {
			coefs[e.cell] += e.coef
			continue
		}
		family := l.families[l.up[e.cell]]
		from.totals = append(from.totals, entry{l.up[e.cell], e.coef})
		for _, sister := range family[:len(family)-1] {
			coefs[sister] -= e.coef
		}
	}
	var entries []entry
	for cell, coef := range coefs {
		if coef != 0 {
			entries = append(entries, entry{cell, coef})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.cell, b.cell) })
	if len(entries) > 0 && entries[0].coef < 0 {
		from.sign = -1
	}
	for i := range entries {
		entries[i].coef *= from.sign
	}
	return entries, from
}

// solveEquations pivots each equation out of the basis, once for all cases. Its column
// never moves again, so the simplex can do without it.
func (p *program) solveEquations(ctx context.Context) error {
	cells, position := int32(len(p.uses)), make([]int, len(p.uses))
	for j, cell := range p.columns {
		position[cell] = j
	}
	whole := tableau{
		entries: make([]float64, len(p.forms)*len(p.columns)), nonbasic: slices.Clone(p.columns),
		value: make([]float64, len(p.forms)), at: make([]float64, len(p.columns)),
	}
	for i, f := range p.forms {
		whole.basic = append(whole.basic, cells+int32(i))
		for _, e := range f.entries {
			whole.row(i)[position[e.cell]] = float64(e.coef)
		}
	}
	for i, f := range p.forms {
		if !f.equation {
			continue
		}
		if err := scheduler.Yield(ctx); err != nil {
			return err
		}
		best, largest := -1, pivotTolerance // a smaller entry is the noise of an equation that repeats others
		for j, entry := range whole.row(i) {
			if whole.nonbasic[j] < cells && math.Abs(entry) > largest {
				best, largest = j, math.Abs(entry)
			}
		}
		if best >= 0 {
			whole.pivot(i, best)
		}
	}
	p.solvedFor = make([]bool, cells)
	for _, v := range whole.basic {
		if v < cells {
			p.solvedFor[v] = true
		}
	}
	p.start = whole.part(func(v int32) bool { return v < cells })
	p.equations = whole.part(func(v int32) bool { return v >= cells })
	return nil
}

// part keeps the columns of some nonbasic variables, with all values zero.
func (t *tableau) part(keep func(variable int32) bool) tableau {
	kept := tableau{basic: t.basic, value: t.value}
	for _, v := range t.nonbasic {
		if keep(v) {
			kept.nonbasic, kept.at = append(kept.nonbasic, v), append(kept.at, 0)
		}
	}
	for i := range t.basic {
		for j, entry := range t.row(i) {
			if keep(t.nonbasic[j]) {
				kept.entries = append(kept.entries, entry)
			}
		}
	}
	return kept
}

// restart puts the simplex at the first basis, with each column in the middle of its range.
func (p *program) restart(s *simplex) {
	s.copyFrom(&p.start)
	for j, v := range s.nonbasic {
		s.at[j] = float64(s.ranges[v].least+s.ranges[v].most) / 2
	}
	fixed := s.fall[:0]
	for _, v := range p.equations.nonbasic {
		fixed = append(fixed, float64(s.ranges[v].least))
	}
	s.fall = fixed
	for i := range s.value {
		s.value[i] = floats.Dot(s.row(i), s.at) + floats.Dot(p.equations.row(i), fixed)
	}
}

// ray gives, after the outcome infeasible, a multiplier of each form such that their sum
// cannot be met. A positive one takes the form's lower bound, and a negative one its upper.
func (p *program) ray(s *simplex, onVariables []float64) (onForms []float64) {
	clear(onVariables)
	onVariables[s.basic[s.blocked]] = s.sign
	for j, entry := range s.row(s.blocked) {
		onVariables[s.nonbasic[j]] = -s.sign * entry
	}
	if len(p.equations.nonbasic) > 0 {
		for i, v := range p.start.basic {
			if times := onVariables[v]; math.Abs(times) > negligible {
				for j, entry := range p.equations.row(i) {
					onVariables[p.equations.nonbasic[j]] -= times * entry
				}
			}
		}
	}
	return onVariables[len(p.uses):]
}
