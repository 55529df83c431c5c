package kernel

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"hatcheck/claim"
)

// atLeastOne is x1 + x2 ≥ 1.
var atLeastOne = &claim.Model{Vars: 2, Rows: []claim.Row{claim.AtLeast(sumOfVars(2), 1)}}

// checkerWithALevel has the level 2, whose one cell holds both variables of atLeastOne.
func checkerWithALevel(ctx context.Context, t *testing.T) *checker {
	c := newChecker(ctx, atLeastOne, nil, nil)
	if err := c.apply(&claim.Step{ID: 2, Rule: claim.RuleLevel, Level: &claim.Level{Cells: []int64{0, 0}, Rows: []claim.ID{1}}}); err != nil {
		t.Fatal(err)
	}
	return c
}

// noOnes is a true case on that level, with its limit stated so many times.
func noOnes(id claim.ID, limits int) *claim.Step {
	tree := []claim.Node{{Kind: claim.NodeSum, Numbers: []int64{0, 1}}}
	return &claim.Step{ID: id, Rule: claim.RuleCase, Case: &claim.Case{Level: 2, Limits: make([]claim.Limit, limits), Tree: tree}}
}

func TestOneWrongTreeAmongManyFailsTheProof(t *testing.T) {
	const cases = 60
	model := &claim.Model{Vars: 1, Rows: []claim.Row{claim.Clause(1), claim.Clause(-1)}}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 5} {
		runtime.GOMAXPROCS(cores)
		for wrong := range cases + 1 {
			trees := slices.Repeat([]string{">= 0 1 sum 1 1 sum 0 1"}, cases+1)
			trees[wrong] = ">= 0 1 sum 1 1 sum 1 1"
			text := "3 level 0 cells 0 rows 1 2 symmetries\n"
			for i, tree := range trees[:cases] {
				text += fmt.Sprintf("%d case 3 counts by %s\n", 4+i, tree)
			}
			err := Replay(t.Context(), model, nil, nil, claim.Steps(strings.NewReader(text+"qed 4")))
			blamed := errors.As(err, new(Rejection)) && strings.Contains(err.Error(), fmt.Sprintf("the case %d:", 4+wrong))
			if wrong < cases && !blamed || wrong == cases && err != nil {
				t.Errorf("%d cores, tree %d of %d wrong: %v", cores, wrong, cases, err)
			}
		}
	}
}

func TestATreeLeftUncheckedIsNoSuccess(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	proof := func(yield func(*claim.Step, error) bool) {
		claim.Steps(strings.NewReader("2 level 0 cells 0 0 rows symmetries\n3 case 2 counts by sum\nqed 3"))(yield)
		cancel()
	}
	if err := Replay(ctx, atLeastOne, nil, nil, proof); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	c := checkerWithALevel(ctx, t)
	if err := c.apply(noOnes(3, 1)); err != nil {
		t.Fatal(err)
	}
	if err := c.workers.finish(); !errors.Is(err, context.Canceled) {
		t.Errorf("a tree was skipped, and the workers report %v", err)
	}
}

func TestAQueuedTreeSharesNoMemoryWithItsStep(t *testing.T) {
	c, step := checkerWithALevel(t.Context(), t), noOnes(3, 1)
	c.workers.queue = make(chan *tree, 1)
	if err := c.apply(step); err != nil {
		t.Fatal(err)
	}
	step.Case.Limits[0].Most = 2
	clear(step.Case.Tree[0].Numbers)
	clear(step.Case.Tree)
	if err := c.workers.own.check(<-c.workers.queue); err != nil {
		t.Error(err)
	}
}

func TestHugeTreesAreNotQueued(t *testing.T) {
	for name, nodes := range map[string][]claim.Node{
		"numbers":               {{Kind: claim.NodeSum, Numbers: make([]int64, maxQueuedSize)}},
		"nodes without numbers": make([]claim.Node, maxQueuedSize/4),
		"long cited cases":      slices.Repeat([]claim.Node{{Kind: claim.NodeSee, Numbers: []int64{3}}}, maxQueuedSize/2000),
	} {
		c := checkerWithALevel(t.Context(), t)
		c.workers.queue = make(chan *tree, 2)
		step := &claim.Step{ID: 4, Rule: claim.RuleCase, Case: &claim.Case{Level: 2, Tree: nodes}}
		if err := errors.Join(c.apply(noOnes(3, 1000)), c.apply(step)); err != nil || len(c.workers.queue) != 1 {
			t.Errorf("%s: %d trees are queued, and the error is %v", name, len(c.workers.queue), err)
		}
	}
}

func TestOneLongTreeCanBeStopped(t *testing.T) {
	const long = 1 << 14
	whole := &level{sizes: []int32{2}, symmetries: [][]int32{{0}}}
	below := whole
	for range long {
		below = &level{parent: below, sizes: whole.sizes, up: []int32{0}, inside: [][]int32{{0}}}
	}
	wide := &level{sizes: make([]int32, long/2), rows: slices.Repeat([]countRow{{cells: make([]int32, long/4), coefs: make([]int64, long/4), bound: 1}}, 2)}
	see := []claim.Node{{Kind: claim.NodeSee, Numbers: []int64{3}}}
	for name, proof := range map[string]*tree{
		"nodes":      {region: &region{level: whole}, nodes: slices.Repeat([]claim.Node{{Kind: claim.NodeMirror}}, long)},
		"symmetries": {region: &region{level: whole}, nodes: []claim.Node{{Kind: claim.NodeMirror, Numbers: make([]int64, long)}}},
		"rows":       {region: &region{level: wide}, nodes: []claim.Node{{Kind: claim.NodeSum, Numbers: []int64{0, 1, 0, 1}}}},
		"limits":     {region: &region{level: whole}, nodes: see, cited: []*region{{level: whole, limits: slices.Repeat([]claim.Limit{{Most: 2}}, long)}}},
		"ancestors":  {region: &region{level: below}, nodes: see, cited: []*region{{level: &level{parent: whole}, counts: []int32{0}}}},
	} {
		w := walk{meter: meter{stopped: func() error { return context.Canceled }}}
		if err := w.check(proof); !errors.Is(err, context.Canceled) {
			t.Errorf("many %s: %v", name, err)
		}
	}
}

func TestOneLongLevelCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c := checkerWithALevel(ctx, t)
	if err := c.apply(&claim.Step{ID: 3, Rule: claim.RuleSymmetry, Numbers: []int64{2, 1}}); err != nil {
		t.Fatal(err)
	}
	long := &claim.Level{Cells: []int64{0, 0}, Symmetries: slices.Repeat([]claim.ID{3}, 1<<14)}
	if err := c.apply(&claim.Step{ID: 4, Rule: claim.RuleLevel, Level: long}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestLevelsAndCasesCountTowardsTheLimit(t *testing.T) {
	cells := []int64{0, 0}
	for name, step := range map[string]*claim.Step{
		"cells":      {Rule: claim.RuleLevel, Level: &claim.Level{Cells: cells}},
		"rows":       {Rule: claim.RuleLevel, Level: &claim.Level{Cells: cells, Rows: make([]claim.ID, 100)}},
		"symmetries": {Rule: claim.RuleLevel, Level: &claim.Level{Cells: cells, Symmetries: slices.Repeat([]claim.ID{3}, 100)}},
		"limits":     noOnes(0, 100),
	} {
		c := checkerWithALevel(t.Context(), t)
		c.workers.queue = make(chan *tree)
		if err := c.apply(&claim.Step{ID: 3, Rule: claim.RuleSymmetry, Numbers: []int64{2, 1}}); err != nil {
			t.Fatal(err)
		}
		step.ID, c.held = 4, maxHeld-100
		if name == "cells" {
			c.held = maxHeld
		}
		if err := c.apply(step); !errors.As(err, new(claim.LimitError)) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestADeletedCaseGivesItsRoomBack(t *testing.T) {
	c := checkerWithALevel(t.Context(), t)
	before := c.held
	if err := errors.Join(c.apply(noOnes(3, 100)), c.forget([]claim.ID{3}), c.workers.finish()); err != nil || c.held != before {
		t.Errorf("%d units are held, after %d before the case: %v", c.held, before, err)
	}
}

func TestWideFamiliesAndDeepTreesAreRefused(t *testing.T) {
	const vars = 4096
	singly, chain := make([]int64, vars), []claim.Node(nil)
	for v := range int64(vars) {
		singly[v] = v
		chain = append(chain, claim.Node{Kind: claim.NodeAtLeast, Numbers: []int64{v, 1}})
	}
	c := newChecker(t.Context(), &claim.Model{Vars: vars}, nil, nil)
	if err := errors.Join(
		c.apply(&claim.Step{ID: 1, Rule: claim.RuleLevel, Level: &claim.Level{Cells: make([]int64, vars)}}),
		c.apply(&claim.Step{ID: 2, Rule: claim.RuleLevel, Level: &claim.Level{Cells: singly}}),
		c.apply(&claim.Step{ID: 3, Rule: claim.RuleCase, Case: &claim.Case{Level: 2, Tree: chain}})); err != nil {
		t.Fatal(err)
	}
	if err := c.apply(&claim.Step{ID: 4, Rule: claim.RuleLevel, Level: &claim.Level{Parent: 1, Cells: singly}}); !errors.As(err, new(claim.LimitError)) {
		t.Errorf("a wide family: %v", err)
	}
	if err := c.workers.finish(); !errors.As(err, new(claim.LimitError)) {
		t.Errorf("a deep tree: %v", err)
	}
}

// Only a Go program can make these steps, as no text stands for them.
func TestStepsWithoutTheirPartsAreRejected(t *testing.T) {
	for _, step := range []claim.Step{
		{ID: 3, Rule: claim.RuleLevel},
		{ID: 3, Rule: claim.RuleCase},
		{ID: 3, Rule: claim.RuleCase, Case: &claim.Case{Level: 2, Tree: []claim.Node{{Kind: claim.NodeSee + 1, Numbers: []int64{0, 1}}}}},
	} {
		c := checkerWithALevel(t.Context(), t)
		if err := errors.Join(c.apply(&step), c.workers.finish()); !errors.As(err, new(Rejection)) || strings.Contains(err.Error(), "still open") {
			t.Errorf("%s: %v", step.Append(nil), err)
		}
	}
}
