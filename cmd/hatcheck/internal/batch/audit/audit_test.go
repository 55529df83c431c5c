package audit

import (
	"context"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"hatcheck/claim"
	"hatcheck/internal/family"
	"hatcheck/solve"
)

type solver = func(context.Context, claim.Question, solve.Options) (*solve.Result, error)

func auditorWith(s solver) *Auditor {
	return &Auditor{Solve: s, Options: solve.Options{Seed: 1, Jobs: 1}, Attempt: time.Millisecond}
}

func selected(t *testing.T, names ...string) []Statement {
	t.Helper()
	statements, err := Select(names...)
	if err != nil {
		t.Fatal(err)
	}
	return statements
}

func finding(t *testing.T, a *Auditor, s Statement) Finding {
	t.Helper()
	f, err := a.Check(t.Context(), s)
	if err != nil {
		t.Fatalf("%s: %v", s.ID, err)
	}
	return f
}

func TestCheapVerdicts(t *testing.T) {
	a := auditorWith(solve.Solve)
	for _, want := range []struct {
		id      string
		verdict Verdict
		reason  string
	}{
		{"hat/theorem-8", Refuted, "Q12 would have a (5,11) partition"},
		{"hat/theorem-8-construction", Corrected, "only 2 of the 64 choices"},
		{"hat/5-3", Certified, "(1,1), (2,2), (3,1), (3,3) and (4,4)"},
		{"hat/59-5", Certified, "witness"},
		{"pairing/conjecture-8", Refuted, "6-regular graph on 8 vertices"},
		{"pairing/modulo-6", Certified, "All 20 choices"},
		{"pairing/theorem-3-projection", Corrected, "1485 of the 1485"},
		{"blog/coins-13", Certified, "the best proves 13"},
		{"blog/coins-14", Certified, "names 14 coins"},
		{"blog/lowest-two", Corrected, "gives 3/4"},
		{"blog/lowest-ties-lose", Checked, "0.45631, 0.24809"},
		{"blog/baron-three", Corrected, "N > 2"},
	} {
		if f := finding(t, a, selected(t, want.id)[0]); f.Verdict != want.verdict || !strings.Contains(f.Reason, want.reason) {
			t.Errorf("%s is %s: %s", want.id, f.Verdict, f.Reason)
		}
	}
}

func stating(answer claim.Answer) solver {
	return func(_ context.Context, q claim.Question, _ solve.Options) (*solve.Result, error) {
		return &solve.Result{Certificate: &claim.Certificate{Question: q, Answer: answer}, Evidence: claim.ByProof}, nil
	}
}

var wrongSolvers = []struct {
	name  string
	solve solver
	want  Verdict
}{
	{"gives up", stating(claim.Unknown), Undecided},
	{"says yes", stating(claim.Yes), Unexpected},
	{"says no", stating(claim.No), Unexpected},
	{"fails", func(context.Context, claim.Question, solve.Options) (*solve.Result, error) {
		return nil, errors.New("broken")
	}, Unexpected},
	{"answers another question", func(ctx context.Context, _ claim.Question, o solve.Options) (*solve.Result, error) {
		return solve.Solve(ctx, claim.Rooms{N: 1, K: 1, Rooms: 1}, o)
	}, Unexpected},
}

// A statement that never asks the solver must reach its verdict all the same.
func TestNoVerdictFromAWrongSolver(t *testing.T) {
	for _, s := range selected(t) {
		for _, wrong := range wrongSolvers {
			a, asked := auditorWith(wrong.solve), false
			a.Asking = func(claim.Question) { asked = true }
			f := finding(t, a, s)
			if asked && f.Verdict != wrong.want || !asked && f.Verdict != s.verdict {
				t.Errorf("with a solver that %s, %s is %s: %s", wrong.name, s.ID, f.Verdict, f.Reason)
			}
			if !asked {
				break
			}
		}
	}
}

func TestOneWrongAnswerIsEnough(t *testing.T) {
	for _, id := range []string{"hat/theorem-8", "pairing/conjecture-8", "pairing/two-directions"} {
		for _, wrong := range wrongSolvers {
			for turn := range 2 {
				calls := 0
				a := auditorWith(func(ctx context.Context, q claim.Question, o solve.Options) (*solve.Result, error) {
					calls++
					if calls == turn+1 {
						return wrong.solve(ctx, q, o)
					}
					return solve.Solve(ctx, q, o)
				})
				if f := finding(t, a, selected(t, id)[0]); f.Verdict != wrong.want || f.Shown != nil {
					t.Errorf("with a solver that %s at call %d, %s is %s", wrong.name, turn+1, id, f.Verdict)
				}
			}
		}
	}
}

func TestFalseExpectations(t *testing.T) {
	ignoringOptions := func(ctx context.Context, q claim.Question, _ solve.Options) (*solve.Result, error) {
		return solve.Solve(ctx, q, solve.Options{Jobs: 1})
	}
	for reason, check := range map[string]func(*trial){
		"is no, not yes":          func(t *trial) { t.yes(claim.Perfect{N: 5, K: 3}) },
		"is yes, not no":          func(t *trial) { t.refute(claim.Perfect{N: 3, K: 1}) },
		"was believed open":       func(t *trial) { t.resists(claim.Perfect{N: 3, K: 1}) },
		"answered by a theorem":   func(t *trial) { t.refute(claim.Partition{N: 12, D1: 5, D2: 11}) },
		"the witness built for":   func(t *trial) { t.accept(claim.Partition{N: 3, D1: 1, D2: 3}, hexagon(t)) },
		"proves 10 coins genuine": func(t *trial) { provesGenuine(11, piles{10, 20, 30, 40, 0})(t) },
		"naming 2 gains":          func(t *trial) { agrees(t, threePlayers, 2, blogGain(1)) },
	} {
		a := auditorWith(ignoringOptions)
		a.Attempt = time.Hour
		f := finding(t, a, Statement{verdict: Certified, check: func(t *trial) string { check(t); return "" }})
		if f.Verdict != Unexpected || !strings.Contains(f.Reason, reason) {
			t.Errorf("want %q, but it is %s: %s", reason, f.Verdict, f.Reason)
		}
	}
}

func TestTimeoutIsNotOpen(t *testing.T) {
	a := auditorWith(func(ctx context.Context, q claim.Question, o solve.Options) (*solve.Result, error) {
		<-ctx.Done()
		return stating(claim.Unknown)(ctx, q, o)
	})
	s := Statement{verdict: Open, check: func(t *trial) string { t.resists(gapCase); return "" }}
	a.Timeout, a.Attempt = time.Millisecond, time.Hour
	if f := finding(t, a, s); f.Verdict != Undecided {
		t.Errorf("an attempt that was cut short is %s", f.Verdict)
	}
	a.Timeout, a.Attempt = 0, time.Millisecond
	if f := finding(t, a, s); f.Verdict != Open {
		t.Errorf("a whole attempt is %s", f.Verdict)
	}
}

func TestInterruptGivesNoFinding(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	a := auditorWith(solve.Solve)
	a.Asking = func(claim.Question) { interrupt() }
	for _, s := range selected(t, "hat/11-5", "pairing/lemma-5") {
		if f, err := a.Check(ctx, s); !errors.Is(err, context.Canceled) {
			t.Errorf("%s is %s, with the error %v", s.ID, f.Verdict, err)
		}
	}
}

// forcesRun is plain minimax, with Maker to move.
func forcesRun(runs []uint64, free, maker uint64, moves int) bool {
	for cells := free; cells != 0 && moves > 0; cells &= cells - 1 {
		cell := cells & -cells
		if slices.ContainsFunc(runs, func(run uint64) bool { return run&^(maker|cell) == 0 }) {
			return true
		}
		wins := free != cell
		for replies := free &^ cell; replies != 0 && wins; replies &= replies - 1 {
			wins = forcesRun(runs, free&^cell&^(replies&-replies), maker|cell, moves-1)
		}
		if wins {
			return true
		}
	}
	return false
}

func TestMakerAgainstMinimax(t *testing.T) {
	run := &trial{Auditor: &Auditor{}, ctx: t.Context()}
	for _, board := range []claim.Box{{1, 5}, {2, 4}, {3, 3}, {3, 4}, {4, 4}} {
		for _, directions := range []int{1, 2, 4} {
			for moves := 2; moves <= 4; moves++ {
				g := newGame(run, claim.Pairing{M: 3, Directions: family.PlaneDirections(directions), Board: board})
				if got, want := g.win(position{moves: moves}) != 0, forcesRun(g.runs, 1<<board.Cells()-1, 0, moves); got != want {
					t.Errorf("on %s with %d directions and %d moves, the search says %v", board, directions, moves, got)
				}
			}
		}
	}
	if moves := movesToWin(run, claim.Pairing{M: 5, Directions: family.PlaneDirections(2), Board: claim.Box{7, 7}}, 7); moves != 0 {
		t.Errorf("Maker beats a pairing in %d moves", moves)
	}
}

func TestSharingsAreCounted(t *testing.T) {
	// These are the loopless 4-regular multigraphs on labelled vertices.
	for colours, want := range map[int]int{2: 1, 3: 1, 4: 15} {
		got := 0
		eachSharing(make([][]int, colours), 0, 0, 1, func([][]int) { got++ })
		if got != want {
			t.Errorf("%d colours share their vertices in %d ways, not %d", colours, got, want)
		}
	}
}

var whole = flag.Bool("whole", false, "run the whole audit, and compare the verdicts that it reaches with the manual's")

// Without -whole, the table holds the verdicts that the checks expect to reach.
func TestDocsHoldTheTable(t *testing.T) {
	auditor := &Auditor{Solve: solve.Solve, Options: solve.Options{Seed: 1}, Attempt: time.Second}
	page, err := os.ReadFile("../../../../../docs/audit.md")
	if err != nil {
		t.Fatal(err)
	}
	var table, long strings.Builder
	brief, full, all := Printer{Out: &table, Brief: true}, Printer{Out: &long}, selected(t)
	for _, s := range all {
		f := Finding{Statement: s, Verdict: s.verdict, Reason: s.Says}
		if *whole {
			f = finding(t, auditor, s)
		}
		if f.Verdict != s.verdict {
			t.Errorf("%s is %s: %s", s.ID, f.Verdict, f.Reason)
		}
		brief.Add(f)
		full.Add(f)
		if same := selected(t, s.ID); same[0].Topic != s.Topic || len(s.ID) >= idWidth {
			t.Errorf("the ID %s is too long, or selects %s first", s.ID, same[0].ID)
		}
	}
	if err := brief.Finish(len(all)); err != nil || !strings.Contains(string(page), table.String()) {
		t.Errorf("docs/audit.md should hold this table:\n%s", &table)
	}
	for line := range strings.SplitSeq(table.String()+long.String(), "\n") {
		if utf8.RuneCountInString(line) > width {
			t.Errorf("too wide: %s", line)
		}
	}
}
