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

// Forecast estimates the work of a proof from so many cases on each level.
func (p *Prover) Forecast(t testing.TB, limit int64, width int) int64 {
	total, _, err := p.newRun(limit, nil).forecast(p.newBrancher(t.Context(), limit), width)
	if err != nil {
		t.Fatal(err)
	}
	return total
}
