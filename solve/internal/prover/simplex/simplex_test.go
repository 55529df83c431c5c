package simplex

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

// reference solves the same program with gonum, in its standard form: the variables are
// the distances from the lower bounds, then those from the upper bounds.
func reference(cost []float64, rows [][]Entry, bounds [][2]float64) (float64, error) {
	n, all := len(cost), len(bounds)
	a, b, c := mat.NewDense(len(rows)+all, 2*all, nil), make([]float64, len(rows)+all), make([]float64, 2*all)
	for i, row := range rows {
		a.Set(i, n+i, -1)
		b[i] = bounds[n+i][0]
		for _, e := range row {
			a.Set(i, e.Column, e.Value)
			b[i] -= e.Value * bounds[e.Column][0]
		}
	}
	for v, bound := range bounds {
		a.Set(len(rows)+v, v, 1)
		a.Set(len(rows)+v, all+v, 1)
		b[len(rows)+v] = bound[1] - bound[0]
	}
	copy(c, cost)
	optimum, _, err := lp.Simplex(c, a, b, 1e-10, nil)
	for j := range cost {
		optimum += cost[j] * bounds[j][0]
	}
	return optimum, err
}

// lagrangian is the least of cost·x + Σ y_i·(s_i − A_i·x) over the bounds alone.
func lagrangian(cost, y []float64, rows [][]Entry, bounds [][2]float64) (least float64) {
	coefs := append(append([]float64(nil), cost...), y...)
	for i, row := range rows {
		for _, e := range row {
			coefs[e.Column] -= y[i] * e.Value
		}
	}
	for v, coef := range coefs {
		least += min(coef*bounds[v][0], coef*bounds[v][1])
	}
	return least
}

// Each program is solved again and again under new bounds, from the last basis.
func TestWarmStartsAgainstGonum(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[Status]int{}
	for range 150 {
		cost, rows := make([]float64, 2+random.IntN(5)), make([][]Entry, 1+random.IntN(5))
		for j := range cost {
			cost[j] = random.NormFloat64()
			for i := range rows {
				if random.IntN(3) > 0 {
					rows[i] = append(rows[i], Entry{j, 3 * random.NormFloat64()})
				}
			}
		}
		equations := []int{0}[:random.IntN(2)]
		program, err := New(t.Context(), cost, rows, equations)
		if err != nil {
			t.Fatal(err)
		}
		bounds, y := make([][2]float64, len(cost)+len(rows)), make([]float64, len(rows))
		for range 8 {
			for v := range bounds {
				bounds[v][0] = random.NormFloat64() - 1
				if bounds[v][1] = bounds[v][0]; !slices.Contains(equations, v-len(cost)) {
					bounds[v][1] += 4 * random.Float64()
				}
				program.SetBounds(v, bounds[v][0], bounds[v][1])
			}
			status, err := program.Solve(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			seen[status]++
			switch want, err := reference(cost, rows, bounds); {
			case status == Infeasible && errors.Is(err, lp.ErrInfeasible):
				if program.Ray(y); lagrangian(make([]float64, len(cost)), y, rows, bounds) <= 0 {
					t.Fatalf("the ray %v shows nothing", y)
				}
			case status == Optimal && err == nil:
				got := 0.0
				for j := range cost {
					got += cost[j] * program.Value(j)
				}
				program.Duals(y)
				if dual := lagrangian(cost, y, rows, bounds); math.Abs(got-want) > 1e-6 || math.Abs(dual-want) > 1e-6 {
					t.Fatalf("the optimum is %v and the duals give %v; gonum has %v", got, dual, want)
				}
			default:
				t.Fatalf("status %v; gonum has %v, %v", status, want, err)
			}
		}
	}
	if seen[Optimal] < 100 || seen[Infeasible] < 100 {
		t.Errorf("the programs are too one-sided: %v", seen)
	}
}

// One step flips thousands of items, so it takes them in sorted order.
func TestLongKnapsackIsFilledGreedily(t *testing.T) {
	const items, room = 5000, 4001
	cost, row := make([]float64, items), make([]Entry, items)
	for j, worth := range rand.New(rand.NewPCG(1, 2)).Perm(items) {
		cost[j], row[j] = -float64(worth+1), Entry{j, 2}
	}
	program, err := New(t.Context(), cost, [][]Entry{row}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for j := range items {
		program.SetBounds(j, 0, 1)
	}
	program.SetBounds(items, 0, room)
	if status, err := program.Solve(t.Context()); status != Optimal || err != nil {
		t.Fatal(status, err)
	}
	for j := range items {
		better := items + cost[j]
		if want := min(max(room/2.0-better, 0), 1); math.Abs(program.Value(j)-want) > 1e-6 {
			t.Fatalf("the item with %v better ones has the value %v, want %v", better, program.Value(j), want)
		}
	}
}
