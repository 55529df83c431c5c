package table

import (
	"math/big"
	"strings"
	"testing"
	"time"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/batch/published"
	"hatcheck/cmd/hatcheck/internal/batch/results"
	"hatcheck/solve"
)

func TestTheBudgetGoesToTheCellsThatMove(t *testing.T) {
	f := &filler{cores: 1, Request: Request{Budget: time.Hour, Questions: make([]claim.Question, 4)}}
	stuck, moving, behind, settled := f.newTask(claim.Dominate{N: 8, K: 2}), f.newTask(claim.Dominate{N: 9, K: 1}),
		f.newTask(claim.Dominate{N: 10, K: 1}), f.newTask(claim.Dominate{N: 3, K: 1})
	behind.Published, settled.over = &published.Comparison{Standing: published.Behind}, true
	spent := map[*task]time.Duration{}
	for range 12 {
		next, _ := f.takeBest()
		spent[next] += next.length
		f.planNextTurn(next, next == moving)
		f.giveBack(next, false)
	}
	if spent[stuck] == 0 || spent[moving] <= spent[stuck] || spent[behind] <= spent[stuck] || spent[settled] > 0 {
		t.Errorf("stuck %v, moving %v, behind %v, settled %v", spent[stuck], spent[moving], spent[behind], spent[settled])
	}
}

func TestACellThatAnotherRunnerHoldsIsPutOff(t *testing.T) {
	sources := new(results.Sources)
	folder, err := results.Open(t.Context(), t.TempDir(), sources)
	if err != nil {
		t.Fatal(err)
	}
	held, free := claim.Dominate{N: 3, K: 1}, claim.Dominate{N: 4, K: 1}
	release, err := folder.Lock(held)
	if err != nil {
		t.Fatal(err)
	}
	var order []claim.Question
	filled, err := Fill(t.Context(), Request{
		Questions: []claim.Question{held, free}, Folder: folder, Sources: sources, Options: solve.Options{Jobs: 1},
		Started: func(q claim.Question, _, _ int) {
			if order = append(order, q); q == free {
				release()
			}
		},
	})
	if err != nil || filled.Settled != 2 || len(order) != 2 || order[0] != free {
		t.Errorf("the order was %v: %v", order, err)
	}
}

func TestLaTeXMarksOnlyWhatDiffers(t *testing.T) {
	var table Table
	for n, evidence := range []claim.Evidence{claim.ByProof, claim.ByTheorem, claim.ByProof} {
		cell := newCell(claim.Dominate{N: n + 7, K: 1})
		cell.Evidence, cell.Lower, cell.Upper = evidence, big.NewInt(int64(10+n)), big.NewInt(20)
		table.Cells = append(table.Cells, cell)
	}
	var latex strings.Builder
	if err := table.Write(&latex, "latex"); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`$7$ & $10$--$20$ \\`,
		`$8$ & $11$--$20^{\dagger}$ \\`,
		`\caption{Smallest $k$-dominating sets of the $n$-cube.`,
		`or on a checked proof; $\dagger$ marks a cited theorem.`,
	} {
		if !strings.Contains(latex.String(), want) {
			t.Errorf("no %s in\n%s", want, &latex)
		}
	}
}
