package subcube

import "testing"

// The tests' proofs are short, and should have helpers all the same.
func TestMain(m *testing.M) {
	aloneFor = 0
	m.Run()
}

// Squeeze lowers the limits on a tree and on the written cases, so that small proofs reach them.
func Squeeze(t *testing.T, treeNumbers, held int) {
	oldNumbers, oldHeld := maxTreeNumbers, maxHeld
	maxTreeNumbers, maxHeld = treeNumbers, held
	t.Cleanup(func() { maxTreeNumbers, maxHeld = oldNumbers, oldHeld })
}

// Projections counts the different projections from one depth to another.
func (p *Prover) Projections(t *testing.T, from, to int) int {
	l, err := p.tower.level(t.Context(), from)
	if err != nil {
		t.Fatal(err)
	}
	// Two projections along the same digits merge the same cells with the first.
	different := map[string]bool{}
	for _, projection := range l.projections(p.tower.Digits, p.tower.built(to)) {
		var merged []byte
		for cell, onto := range projection.onto {
			if onto == projection.onto[0] {
				merged = pack(merged, int64(cell))
			}
		}
		different[string(merged)] = true
	}
	return len(different)
}

// Forecast estimates the work of a proof from so many cases on each level.
func (p *Prover) Forecast(t testing.TB, limit int64, width int) int64 {
	total, _, err := p.newRun(limit, nil).forecast(p.newBrancher(t.Context(), limit), width)
	if err != nil {
		t.Fatal(err)
	}
	return total
}
