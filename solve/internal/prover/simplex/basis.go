package simplex

// A Basis is a saved state of an LP, which does not include the bounds.
type Basis struct {
	cells, reduced, value []float64
	basic, nonbasic       []int
	sinceRebuild          int
}

// Cells is the present size of the tableau. A pivot, a Save and a Restore each take about that many steps.
func (lp *LP) Cells() int { return len(lp.free.basic) * len(lp.free.nonbasic) }

// Save stores the present basis in b, whose memory it reuses.
func (lp *LP) Save(b *Basis) {
	d := lp.free
	b.cells = b.cells[:0]
	for _, row := range d.tableau {
		b.cells = append(b.cells, row...)
	}
	b.reduced = append(b.reduced[:0], d.reduced...)
	b.value = append(b.value[:0], d.value...)
	b.basic = append(b.basic[:0], d.basic...)
	b.nonbasic = append(b.nonbasic[:0], d.nonbasic...)
	b.sinceRebuild = d.sinceRebuild
}

// Restore goes back to a basis that was saved.
func (lp *LP) Restore(b *Basis) {
	d := lp.free
	d.resize(len(b.basic), len(b.nonbasic))
	for i, row := range d.tableau {
		copy(row, b.cells[i*len(row):])
	}
	copy(d.reduced, b.reduced)
	copy(d.value, b.value)
	copy(d.basic, b.basic)
	copy(d.nonbasic, b.nonbasic)
	d.sinceRebuild = b.sinceRebuild
}

// Narrow takes out of the tableau the fixed columns and the rows that the columns' bounds imply,
// as far as the basis allows. Deep in a search tree those are most. Until the next Restore or
// Reset, no bound may then be loosened, and the activities of those rows are out of date.
func (lp *LP) Narrow(implied func(row int) bool) {
	d := lp.free
	for i := len(d.basic) - 1; i >= 0; i-- {
		if d.basic[i] < d.columns {
			continue
		}
		if row := lp.solved.basic[d.basic[i]-d.columns] - lp.solved.columns; row >= 0 && implied(row) {
			last := len(d.basic) - 1
			copy(d.tableau[i], d.tableau[last])
			d.basic[i] = d.basic[last]
			d.basic, d.tableau = d.basic[:last], d.tableau[:last]
		}
	}
	width := len(d.nonbasic)
	for j := width - 1; j >= 0; j-- {
		v := d.nonbasic[j]
		if v >= d.columns || d.lower[v] < d.upper[v] {
			continue
		}
		d.move(j, d.lower[v])
		width--
		for _, row := range d.tableau {
			row[j] = row[width]
		}
		d.nonbasic[j], d.reduced[j] = d.nonbasic[width], d.reduced[width]
	}
	d.resize(len(d.basic), width)
}

// resize sets how many rows and columns of the tableau are in use.
func (lp *dual) resize(rows, columns int) {
	lp.basic, lp.tableau = lp.basic[:rows], lp.tableau[:rows]
	lp.nonbasic, lp.reduced = lp.nonbasic[:columns], lp.reduced[:columns]
	for i, row := range lp.tableau {
		lp.tableau[i] = row[:columns]
	}
}
