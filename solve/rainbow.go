package solve

import (
	"context"
	"math/rand/v2"

	"hatcheck/claim"
	"hatcheck/solve/internal/pairing/counterexample"
)

// planCounterexample anneals on each core. It can never answer no.
func planCounterexample(ctx context.Context, r *run, q claim.RainbowCounterexample) error {
	if !r.automatic() {
		return claim.Inputf("the search for a counterexample takes no Options.Solver, Options.Encoding, Options.Model or Options.Group")
	}
	var attempts []attempt
	for stream := range uint64(r.options.Jobs) {
		enter := func(method string, search func(context.Context, claim.RainbowCounterexample, *rand.Rand) (claim.Rainbow, error)) {
			attempts = append(attempts, attempt{method, 100, func(ctx context.Context) error {
				graph, err := search(ctx, q, rand.New(rand.NewPCG(r.options.Seed, stream)))
				if err != nil {
					return err
				}
				w, err := counterexample.Refute(graph)
				if err != nil {
					return err
				}
				return r.offerWitness(ctx, w, credit{method: method})
			}})
		}
		if q.Vertices <= counterexample.MaxAnnealed {
			enter("simulated annealing", counterexample.Search)
		}
		if counterexample.HasRoom(q) {
			enter("annealing on closed walks, with vertices blown up into clusters", counterexample.BlowUp)
		}
	}
	return r.race(ctx, attempts...)
}

// RefuteRainbow makes a given graph a witness for claim.RainbowCounterexample, by proving
// that it has no rainbow perfect matching. If it has one, or misses the hypotheses of
// certify.RainbowHypotheses, the error is a certify.Rejection.
func RefuteRainbow(graph claim.Rainbow) (claim.Unmatchable, error) {
	return counterexample.Refute(graph)
}
