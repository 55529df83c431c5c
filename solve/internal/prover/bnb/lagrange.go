package bnb

import (
	"context"
	"math"
	"math/bits"

	"hatcheck/claim"
	"hatcheck/internal/prooflog"
	"hatcheck/internal/scheduler"
)

const (
	// subgradientSteps bounds the work. The first report comes after firstReport steps.
	subgradientSteps, firstReport = 4096, 32
	// Each step aims above the best value: at first by the range of costs over firstReachPart,
	// and by half as much after each patience steps that bring no better one.
	firstReachPart, patience = 8, 24
	// finestScale is the precision to which multipliers are rounded, if the sum has room for it.
	finestScale = 1 << 20
)

// lagrangianBound serves a model too large for the simplex. Any multipliers y of the rows
// bound the cost by y·b + Σ_v min(0, c_v − (y·A)_v). It improves them by subgradient steps,
// which approach the LP's value, and reports the bound after each round of doubling length.
func lagrangianBound(ctx context.Context, model *claim.Model, ledger Ledger) error {
	if model.Sense == claim.Decide {
		return nil
	}
	y, best := make([]float64, len(model.Rows)), make([]float64, len(model.Rows))
	reduced, gradient, x := make([]float64, model.Vars), make([]float64, len(y)), make(claim.Assignment, model.Vars)
	least, most := claim.Range(model.Cost)
	highest, reach, stale := math.Inf(-1), float64(most-least)/firstReachPart, 0
	for step := 1; step <= subgradientSteps; step++ {
		if err := scheduler.Yield(ctx); err != nil {
			return err
		}
		value := relax(model, y, reduced, x)
		stale++
		if value > highest {
			highest, stale = value, 0
			copy(best, y)
		} else if stale == patience {
			reach, stale = reach/2, 0
		}
		norm := 0.0
		for i, row := range model.Rows {
			gradient[i] = float64(row.Bound - x.Sum(row.Terms))
			if y[i] > 0 || gradient[i] > 0 || row.Equal {
				norm += gradient[i] * gradient[i]
			}
		}
		if norm == 0 || step >= firstReport && bits.OnesCount(uint(step)) == 1 {
			if err := reportMultipliers(model, best, ledger); err != nil || norm == 0 {
				return err
			}
		}
		for i, row := range model.Rows { // Polyak's step, aimed a little above the best value
			y[i] += (highest + reach - value) / norm * gradient[i]
			if !row.Equal {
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
		x[v] = cost < 0
		value += min(cost, 0)
	}
	return value
}

// reportMultipliers rounds them, and reports the bound that they give in exact arithmetic.
func reportMultipliers(model *claim.Model, y []float64, ledger Ledger) error {
	weight := 2 * float64(claim.Row{Terms: model.Cost, Bound: 1}.Weight())
	for i, row := range model.Rows {
		weight += math.Abs(y[i]) * float64(row.Weight())
	}
	scale := int64(min(finestScale, maxSumWeight/weight))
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
