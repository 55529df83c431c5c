package kernel

import (
	"context"
	"errors"
	"slices"
	"testing"

	"hatcheck/claim"
)

func TestOneLongImageCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c, identity := newChecker(ctx, &claim.Model{Vars: 100}, nil, nil), make([]int64, 100)
	for i := range identity {
		identity[i] = int64(i + 1)
	}
	if err := errors.Join(
		c.apply(&claim.Step{ID: 1, Rule: claim.RuleSymmetry, Numbers: identity}),
		c.apply(&claim.Step{ID: 2, Rule: claim.RuleAssume, Row: claim.AtLeast(sumOfVars(100), 1)})); err != nil {
		t.Fatal(err)
	}
	cancel()
	// Reading these hints is just too little work for a look at the context.
	refs := append([]claim.ID{1}, slices.Repeat([]claim.ID{2}, (1<<14-1)/c.derived[2].size())...)
	if err := c.apply(&claim.Step{ID: 3, Rule: claim.RuleImage, Refs: refs}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestOneLongStepCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	model := &claim.Model{Vars: 100, Rows: []claim.Row{claim.AtLeast(sumOfVars(100), 1)}}
	for _, step := range []claim.Step{
		{ID: 2, Rule: claim.RuleSum, Parts: slices.Repeat([]claim.Part{{Times: 1, Fact: 1}}, 1000)},
		{ID: 2, Rule: claim.RuleClause, Refs: slices.Repeat([]claim.ID{1}, 1000)},
	} {
		if err := newChecker(ctx, model, nil, nil).apply(&step); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", step.Rule, err)
		}
	}
}

func TestDeletedAssumptionsCountTowardsTheLimit(t *testing.T) {
	c := newChecker(t.Context(), &claim.Model{Vars: 1000}, nil, nil)
	c.held = maxHeld - 10_000
	for id := claim.ID(1); id < 40; id += 2 {
		err := errors.Join(
			c.apply(&claim.Step{ID: id, Rule: claim.RuleAssume, Row: claim.AtLeast(sumOfVars(1000), 1)}),
			c.apply(&claim.Step{ID: id + 1, Rule: claim.RuleSum, Parts: []claim.Part{{Times: 0, Fact: id}}}),
			c.apply(&claim.Step{Rule: claim.RuleDelete, Refs: []claim.ID{id}}))
		if errors.As(err, new(claim.LimitError)) {
			return
		}
	}
	t.Error("20 assumptions of 1000 terms were held in room for 10")
}
