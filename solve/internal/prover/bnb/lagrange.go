package bnb

import (
	"context"
	"math"

	"hatcheck/claim"
	"hatcheck/internal/prooflog"
	"hatcheck/internal/scheduler"
)

// lagrangianBound serves a model too large for the simplex. Any multipliers y of the rows
// bound the cost by y·b + Σ_v min(0, c_v − (y·A)_v). It improves them by subgradient steps,
// which approach the LP's value, and reports the bound after each round of doubling length.
func lagrangianBound(ctx context.Context, model *claim.Model, ledger Ledger) error {
	if model.Sense == claim.Decide {
		return nil
	}
	const steps, patience = 4096, 24
	y, best := make([]float64, len(model.Rows)), make([]float64, len(model.Rows))
	reduced, gradient, x := make([]float64, model.Vars), make([]float64, len(y)), make(claim.Assignment, model.Vars)
	least, most := claim.Range(model.Cost)
	highest, reach, stale := math.Inf(-1), float64(most-least)/8, 0
	for step := 1; step <= steps; step++ {
		if err := scheduler.Yield(ctx); err != nil {
			return err
		}
		value := relax(model, y, reduced, x)
		if stale++; value > highest {
			highest, stale = value, 0
			copy(best, y)
		} else if stale == patience {
			reach, stale = reach/2, 0
		}
		norm := 0.0
		for i, row := range model.Rows {
			if gradient[i] = float64(row.Bound - x.Sum(row.Terms)); y[i] > 0 || gradient[i] > 0 || row.Equal {
				norm += gradient[i] * gradient[i]
			}
		}
		if norm == 0 || step >= 32 && step&(step-1) == 0 {
			if err := reportMultipliers(model, best, ledger); err != nil || norm == 0 {
				return err
			}
		}
		for i, row := range model.Rows { // Polyak's step, aimed a little above the best value
			if y[i] += (highest + reach - value) / norm * gradient[i]; !row.Equal {
				y[i] = max(y[i], 0)
			}
		}
	}
	return nil
}

// relax gives the bound for the multipliers, and the assignment that attains it.
func relax(model *claim.Model, y, reduced []float64, x claim.Assignment) (value float64) {
	clear(reduced)
	for _, t := range model.Cost {
		reduced[t.Var-1] = float64(t.Coef)
	}
	for i, row := range model.Rows {
		value += y[i] * float64(row.Bound)
		for _, t := range row.Terms {
			reduced[t.Var-1] -= y[i] * float64(t.Coef)
		}
	}
	for v, cost := range reduced {
		x[v], value = cost < 0, value+min(cost, 0)
	}
	return value
}

// reportMultipliers rounds them, and reports the bound that they give in exact arithmetic.
func reportMultipliers(model *claim.Model, y []float64, ledger Ledger) error {
	weight := 2 * float64(claim.Row{Terms: model.Cost, Bound: 1}.Weight())
	for i, row := range model.Rows {
		weight += math.Abs(y[i]) * float64(row.Weight())
	}
	scale := int64(min(1<<20, claim.MaxWeight/8/weight))
	if scale < 1 {
		return nil
	}
	var parts []claim.Part
	for i := range y {
		if times := int64(math.Round(y[i] * float64(scale))); times != 0 {
			parts = append(parts, claim.Part{Times: times, Fact: claim.RowID(i)})
		}
	}
	sum := combine(model, parts)
	for _, t := range model.Cost {
		sum.Terms = append(sum.Terms, claim.Term{Coef: -scale * t.Coef, Var: t.Var})
	}
	_, reach := claim.Range(claim.Collect(sum.Terms))
	scaled := sum.Bound - reach // at most scale times the cost
	_, most := claim.Range(model.Cost)
	limit := min(ceilDiv(scaled, scale), most) - 1
	log := prooflog.New(model)
	contradiction := log.Sum(append(parts, claim.Part{Times: scale, Fact: claim.GoalID}), 1)
	return ledger.Refuted(limit, log.QED(contradiction), Tree{Leaves: 1})
}
