package minconflicts

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/solve/internal/search/sparse"
	"hatcheck/solve/internal/search/sparse/sparsetest"
)

// couples draws p/2 differences from a pool of that many.
func couples(p, distinct int, random *rand.Rand) claim.Couples {
	pool, q := make([]int, distinct), claim.Couples{P: p}
	for i := range pool {
		pool[i] = 1 + random.IntN(p-1)
	}
	for range p / 2 {
		q.Differences = append(q.Differences, pool[random.IntN(distinct)]-p*random.IntN(2))
	}
	return q
}

func TestSeatsCouplesModuloPrimes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for _, p := range []int{2, 3, 5, 7, 11, 13, 31, 211, 1009} {
		for _, distinct := range []int{1, 2, 3, 10, 10 * p} {
			for seed := range uint64(10) {
				q := couples(p, distinct, random)
				selection, err := NewTable(p, q.Differences, seed).Seat(t.Context(), 1<<24)
				if err == nil {
					_, err = certify.Verify(t.Context(), &claim.Certificate{Question: q, Answer: claim.Yes, Witness: selection})
				}
				if err != nil {
					t.Fatalf("%.80v: %v", q, err)
				}
			}
		}
	}
}

func TestSeatGivesUp(t *testing.T) {
	for p, differences := range map[int][]int{9: {3, 3, 3, 3}, 8: {1, 1, 1, 2}, 5: {1, 1, 1}} {
		if selection, err := seat(t.Context(), p, differences, 1); selection != nil || err != nil {
			t.Errorf("modulo %d: %v, %v", p, selection, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := seat(ctx, 9, []int{3, 3, 3, 3}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestCoverAgainstBruteForce(t *testing.T) {
	random, missed := rand.New(rand.NewPCG(1, 5)), 0
	for seed := range uint64(500) {
		m := sparsetest.Model(random)
		m.Cost = nil
		for r := range m.Rows {
			row, sign := &m.Rows[r], 1-2*random.Int64N(2)
			for i := range row.Terms {
				row.Terms[i].Coef = sign
			}
			row.Bound = sign * random.Int64N(3)
		}
		if !Suits(m) {
			t.Fatalf("%+v only counts", *m)
		}
		c := NewCover(sparse.Of(m), seed)
		c.Run(20000)
		x, ok := c.Solution()
		if ok && !sparsetest.Solves(m, x) {
			t.Fatalf("%v does not solve %+v", x, *m)
		}
		if _, solvable := sparsetest.Optimum(m); solvable && !ok {
			missed++
		}
	}
	if missed > 0 {
		t.Errorf("%d tiny models were left unsolved", missed)
	}
}

func TestCoverPairsATorus(t *testing.T) {
	directions := []claim.Vector{{1, 0}, {0, 1}, {1, 1}, {1, -1}, {1, 2}, {2, 1}, {1, -2}, {2, -1}, {1, 3}, {3, 1}, {1, -3}, {3, -1}}
	m := sparsetest.Encode(t, claim.Pairing{M: 25, Directions: directions, Torus: claim.Box{24, 24}}).Model
	c := NewCover(sparse.Of(m), 1)
	c.Run(1 << 26)
	if x, ok := c.Solution(); !Suits(m) || !Tight(m) || !ok || !sparsetest.Solves(m, x) {
		t.Error("no pairing for 12 directions")
	}
}

func TestStepsAllocateNothing(t *testing.T) {
	q := claim.Couples{P: 9, Differences: []int{3, 3, 3, 3}}
	table, cover := NewTable(q.P, q.Differences, 1), NewCover(sparse.Of(sparsetest.Encode(t, q).Model), 1)
	if n := testing.AllocsPerRun(10, func() { table.run(batch); cover.Run(sparse.Stride) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkSeat(b *testing.B) {
	q := couples(1000003, 1000003, rand.New(rand.NewPCG(1, 6)))
	for seed := uint64(0); b.Loop(); seed++ {
		if selection, _ := seat(b.Context(), q.P, q.Differences, seed); selection == nil {
			b.Fatal("not seated")
		}
	}
}

// seat searches for as long as the plan does before it calls in the provers.
func seat(ctx context.Context, p int, differences []int, seed uint64) (claim.Selection, error) {
	table := NewTable(p, differences, seed)
	return table.Seat(ctx, table.Patience())
}
