package bnb

import (
	"context"

	"hatcheck/claim"
	"hatcheck/internal/scheduler"
)

const (
	// maxBallDivisor bounds the recipes, and maxBallTerms the terms of all balls together.
	maxBallDivisor = 6
	maxBallTerms   = 1 << 23
	// maxRecipeTerms bounds the terms of the balls for which recipes are sought. Without
	// symmetry that is every ball, and where rows are long they seldom give a cut.
	maxRecipeTerms = 1 << 17
)

// A ball is the rows that hold one variable. In a domination model they are those of
// a vertex and its neighbours, and the vertex's own is the one that weighs it most.
type ball struct {
	heavy, light []claim.Part
}

// A recipe gives the multipliers of a ball's rows, and the divisor.
type recipe struct {
	heavy, light, divisor int64
}

// ballCuts rounds sums of the rows around each variable. With all multipliers 1 and the
// divisor 2 that is the parity step of van Wee's excess argument, and the other recipes are
// its analogues for k > 1. A recipe is sought once for each class of variables, and serves all of it.
func ballCuts(ctx context.Context, model *claim.Model, q *quotient, at point) (cuts []cut, err error) {
	terms := 0
	for _, row := range model.Rows {
		terms += len(row.Terms) * len(row.Terms)
	}
	if terms > maxBallTerms {
		return nil, nil
	}
	balls, sought := ballsOf(model), 0
	for _, class := range q.columns {
		for _, part := range balls[class[0]-1].multiples(recipe{heavy: 1, light: 1}) {
			sought += len(model.Rows[part.Fact-claim.RowID(0)].Terms)
		}
	}
	if sought > maxRecipeTerms {
		return nil, nil
	}
	for _, class := range q.columns {
		best, found := balls[class[0]-1].bestRecipe(model, at)
		for _, v := range class {
			if err := scheduler.Yield(ctx); err != nil {
				return nil, err
			}
			if !found {
				break
			}
			multiples := balls[v-1].multiples(best)
			cuts = append(cuts, round(combine(model, multiples), multiples, best.divisor, at))
		}
	}
	return cuts, nil
}

func ballsOf(model *claim.Model) []ball {
	balls := make([]ball, model.Vars)
	for i, row := range model.Rows {
		for _, t := range row.Terms {
			b, part := &balls[t.Var-1], claim.Part{Times: 1, Fact: claim.RowID(i)}
			if t.Coef > 1 || t.Coef < -1 {
				b.heavy = append(b.heavy, part)
			} else {
				b.light = append(b.light, part)
			}
		}
	}
	return balls
}

func (b ball) multiples(r recipe) (multiples []claim.Part) {
	add := func(rows []claim.Part, times int64) {
		for i := 0; i < len(rows) && times > 0; i++ {
			multiples = append(multiples, claim.Part{Times: times, Fact: rows[i].Fact})
		}
	}
	add(b.heavy, r.heavy)
	add(b.light, r.light)
	return multiples
}

func (b ball) bestRecipe(model *claim.Model, at point) (best recipe, found bool) {
	deepest := violation
	for light := int64(1); light <= 2; light++ {
		for heavy := int64(0); heavy < maxBallDivisor && (heavy == 0 || b.heavy != nil); heavy++ {
			sum := combine(model, b.multiples(recipe{heavy: heavy, light: light}))
			for divisor := max(light, heavy) + 1; divisor <= maxBallDivisor; divisor++ {
				if depth := roundedDepth(sum, divisor, at); depth > deepest {
					best, found = recipe{heavy, light, divisor}, true
					deepest = depth + integrality // so that noise breaks no tie
				}
			}
		}
	}
	return best, found
}
