package solve_test

import (
	"testing"

	"hatcheck/claim"
	"hatcheck/solve"
)

// Each method must reach the plan's answer, so that its proofs and symmetries suit these rows too.
func TestMethodsAgreeInSpacesAndGraphs(t *testing.T) {
	mixed, cube := claim.Domain{Space: claim.Space{2, 3, 2}}, claim.Domain{Space: claim.Cube(3)}
	uneven := claim.Domain{Graph: &claim.Graph{Order: 7, Edges: [][2]int{{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 4}, {2, 5}}}}
	var questions []claim.Question
	for _, d := range []claim.Domain{mixed, cube, uneven} {
		questions = append(questions,
			claim.Cover{Domain: d, Radius: 1, Times: 2}, claim.Cover{Domain: d, Radius: 2, Times: 1}, claim.Cover{Domain: d, Radius: 0, Times: 2},
			claim.Domination{Domain: d, K: 1, Total: true}, claim.Domination{Domain: d, K: 2, Independent: true},
			claim.Domination{Domain: d, K: 5}, claim.Domination{Domain: d, K: 5, Independent: true},
			claim.RegularPartition{Domain: d, D1: 1, D2: 2}, claim.RegularPartition{Domain: d, D1: 1, D2: 3})
	}
	questions = append(questions,
		claim.Equitable{Domain: mixed, Matrix: [][]int{{2, 2, 0}, {1, 2, 1}, {0, 2, 2}}},
		claim.Equitable{Domain: mixed, Matrix: [][]int{{1, 3}, {3, 1}}},
		claim.Equitable{Domain: cube, Matrix: [][]int{{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}},
		claim.Equitable{Domain: uneven, Matrix: [][]int{{0, 3}, {1, 0}}})
	for _, q := range questions {
		planned, err := solve.Solve(t.Context(), q, solve.Options{Jobs: 1})
		if err != nil || planned.Certificate.Answer == claim.Unknown {
			t.Fatalf("%s: %+v, %v", q, planned, err)
		}
		want := planned.Certificate
		for _, solver := range []string{"bnb", "gophersat"} {
			result, err := solve.Solve(t.Context(), q, solve.Options{Jobs: 1, Solver: solver})
			if err != nil {
				t.Fatalf("%s by %s: %v", q, solver, err)
			}
			if got := result.Certificate; got.Answer != want.Answer || got.Upper.Cmp(want.Upper) != 0 {
				t.Errorf("%s: %s gives %s %d with the notes %q, and the plan %s %d", q, solver, got.Answer, got.Upper, result.Notes, want.Answer, want.Upper)
			}
		}
	}
}
