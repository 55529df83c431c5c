package kernel

import (
	"slices"

	"hatcheck/claim"
)

// A level restates facts and symmetries in terms of the counts: the number of ones in
// each of its cells. It never changes, so that cases can be checked side by side.
type level struct {
	parent *level
	cellOf []int32 // of variable v, at index v−1
	sizes  []int32
	// up holds the parent's cell around each cell, and inside the cells in each of the parent's.
	up     []int32
	inside [][]int32

	rows       []countRow
	symmetries [][]int32 // the image of each cell
}

// A countRow is a fact whose terms are multiples of counts.
type countRow struct {
	cells  []int32
	coefs  []int64
	equal  bool
	bound  int64
	weight uint64
}

func (c *checker) declareLevel(stated *claim.Level) error {
	if stated == nil || len(stated.Cells) != c.model.Vars {
		return reject("it does not give a cell to each of the question's %d variables", c.model.Vars)
	}
	l := new(level)
	if err := l.setCells(stated.Cells); err != nil {
		return err
	}
	if stated.Parent != 0 {
		if err := l.setParent(c.levels[stated.Parent]); err != nil {
			return err
		}
	}
	if err := c.hold(8 + 4*len(l.cellOf)); err != nil {
		return err
	}
	for _, id := range stated.Rows {
		f, err := c.fact(id)
		if err != nil {
			return err
		}
		if err := l.addRow(f); err != nil {
			return err
		}
		if err := c.hold(8 + len(l.rows[len(l.rows)-1].cells)); err != nil {
			return err
		}
	}
	for _, id := range stated.Symmetries {
		if err := l.addSymmetry(c.symmetries[id]); err != nil {
			return err
		}
		if err := c.hold(8 + len(l.sizes)); err != nil {
			return err
		}
		if err := c.spend(len(l.cellOf)); err != nil {
			return err
		}
	}
	c.levels[c.lastID] = l
	return nil
}

func (l *level) setCells(cells []int64) error {
	for _, cell := range cells {
		if cell < 0 || cell >= int64(len(cells)) {
			return reject("there cannot be a cell %d among %d variables", cell, len(cells))
		}
		for int(cell) >= len(l.sizes) {
			l.sizes = append(l.sizes, 0)
		}
		l.cellOf = append(l.cellOf, int32(cell))
		l.sizes[cell]++
	}
	if empty := slices.Index(l.sizes, 0); empty >= 0 {
		return reject("cell %d is empty", empty)
	}
	return nil
}

func (l *level) setParent(parent *level) error {
	if parent == nil {
		return reject("its parent is not a level")
	}
	up, ok := l.onCells(func(v int) int32 { return parent.cellOf[v] })
	if !ok {
		return reject("one of its cells meets two cells of its parent")
	}
	l.parent, l.up, l.inside = parent, up, make([][]int32, len(parent.sizes))
	for cell, around := range up {
		l.inside[around] = append(l.inside[around], int32(cell))
		if len(l.inside[around]) > maxFamily {
			return claim.Limitf("a level parts a cell of its parent into more than the limit of %d", maxFamily)
		}
	}
	return nil
}

// maxFamily bounds the cells inside one cell of the parent, which a leaf compares in pairs.
const maxFamily = 256

// onCells tabulates a function of the variables' indices, if it is constant on each cell.
func (l *level) onCells(f func(v int) int32) (table []int32, constant bool) {
	table = make([]int32, len(l.sizes))
	for v, cell := range l.cellOf {
		table[cell] = f(v)
	}
	for v, cell := range l.cellOf {
		if table[cell] != f(v) {
			return nil, false
		}
	}
	return table, true
}

func (l *level) addRow(f *fact) error {
	if len(f.cases) > 0 {
		return reject("fact %d rests on the assumption %d", f.id, f.cases[0].id)
	}
	row := countRow{equal: f.Equal, bound: f.Bound, weight: f.weight}
	met := map[int32]int32{}
	coefs := map[int32]int64{}
	for _, t := range f.Terms {
		if int(t.Var) > len(l.cellOf) {
			return reject("fact %d mentions the defined variable x%d, which is in no cell", f.id, t.Var)
		}
		cell := l.cellOf[t.Var-1]
		if met[cell] == 0 {
			coefs[cell] = t.Coef
			row.cells, row.coefs = append(row.cells, cell), append(row.coefs, t.Coef)
		}
		if coefs[cell] == t.Coef {
			met[cell]++
		}
	}
	for _, cell := range row.cells {
		if met[cell] != l.sizes[cell] {
			return reject("fact %d does not have one coefficient on all of cell %d", f.id, cell)
		}
	}
	l.rows = append(l.rows, row)
	return nil
}

// addSymmetry needs only that each cell goes into one cell. As the variables are
// permuted, every cell is then the image of exactly one.
func (l *level) addSymmetry(s symmetry) error {
	if s == nil {
		return reject("it lists a symmetry that was not declared")
	}
	images, ok := l.onCells(func(v int) int32 { return l.cellOf[s[v+1]-1] })
	if !ok {
		return reject("one of its symmetries takes a cell to parts of two")
	}
	l.symmetries = append(l.symmetries, images)
	return nil
}
