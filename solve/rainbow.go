package solve

import (
	"context"
	"math/rand/v2"

	"hatcheck/claim"
	"hatcheck/internal/rainbow"
)

// planCounterexample anneals on each core. It can never answer no.
func planCounterexample(ctx context.Context, r *run, q claim.RainbowCounterexample) error {
	if !r.automatic() {
		return claim.Inputf("the search for a counterexample takes no --solver, --encoding, --model or --group")
	}
	var attempts []attempt
	for stream := range uint64(r.options.Jobs) {
		enter := func(method string, search func(context.Context, claim.RainbowCounterexample, *rand.Rand) (claim.Rainbow, error)) {
			attempts = append(attempts, attempt{method, 100, func(ctx context.Context) error {
				graph, err := search(ctx, q, rand.New(rand.NewPCG(r.options.Seed, stream)))
				if err != nil {
					return err
				}
				w, err := rainbow.Refute(graph)
				if err != nil {
					return err
				}
				return r.offerWitness(ctx, w, credit{method: method})
			}})
		}
		if q.Vertices <= rainbow.MaxAnnealed {
			enter("simulated annealing", rainbow.Search)
		}
		if rainbow.HasRoom(q) {
			enter("annealing on closed walks, with vertices blown up into clusters", rainbow.BlowUp)
		}
	}
	return r.race(ctx, attempts...)
}
