package modelfile

import (
	"cmp"
	"math/big"
	"slices"

	"hatcheck/claim"
)

// A sum is a linear form whose coefficients may have any size.
type sum struct {
	terms    []term
	constant big.Int
}

type term struct {
	coef *big.Int
	v    claim.Var
}

var one = big.NewInt(1)

// add takes over coef. The literal ~x is 1 − x.
func (s *sum) add(coef *big.Int, v claim.Var, negated bool) {
	if negated {
		s.constant.Add(&s.constant, coef)
		coef.Neg(coef)
	}
	s.terms = append(s.terms, term{coef, v})
}

// collect is claim.Collect for large coefficients.
func (s *sum) collect() {
	slices.SortFunc(s.terms, func(a, b term) int { return cmp.Compare(a.v, b.v) })
	for i := 1; i < len(s.terms); i++ {
		if before, t := s.terms[i-1], s.terms[i]; before.v == t.v {
			t.coef.Add(t.coef, before.coef)
			before.coef.SetInt64(0)
		}
	}
	s.terms = slices.DeleteFunc(s.terms, func(t term) bool { return t.coef.Sign() == 0 })
}

func (s *sum) negate() {
	for _, t := range s.terms {
		t.coef.Neg(t.coef)
	}
}

// small gives the terms and the bound as a row, if they are within claim.MaxWeight.
func (s *sum) small(bound *big.Int, equal bool) (claim.Row, bool) {
	row, fits := claim.Row{Terms: make([]claim.Term, len(s.terms)), Equal: equal, Bound: bound.Int64()}, bound.IsInt64()
	for i, t := range s.terms {
		row.Terms[i], fits = claim.Term{Coef: t.coef.Int64(), Var: t.v}, fits && t.coef.IsInt64()
	}
	return row, fits && row.Weight() <= claim.MaxWeight
}

func (s *sum) setObjective(m *claim.Model, sense claim.Sense) (fits bool) {
	if s.collect(); sense == claim.Maximise {
		s.negate()
	}
	row, fits := s.small(&s.constant, false)
	m.Sense, m.Cost, m.Offset = sense, row.Terms, row.Bound
	return fits
}

// row compares the sum with a bound. It keeps the coefficients as written if they fit,
// and otherwise gives a smaller row that has the same 0/1 solutions.
func (s *sum) row(relation string, bound *big.Int) (claim.Row, bool) {
	s.collect()
	if bound.Sub(bound, &s.constant); relation[0] == '<' {
		s.negate()
		bound.Neg(bound)
	}
	if relation == "<" || relation == ">" {
		bound.Add(bound, one)
	}
	equal := relation[0] == '='
	if row, fits := s.small(bound, equal); fits {
		return row, true
	}
	return s.reduced(bound, equal)
}

// reduced works on the row in literals, where every coefficient is positive and they must add up to need.
func (s *sum) reduced(bound *big.Int, equal bool) (claim.Row, bool) {
	always, never := claim.Row{Terms: []claim.Term{}}, claim.Row{Terms: []claim.Term{}, Bound: 1}
	need, total := new(big.Int).Set(bound), new(big.Int)
	signs := make([]int, len(s.terms))
	for i, t := range s.terms {
		if signs[i] = t.coef.Sign(); signs[i] < 0 {
			need.Add(need, t.coef.Neg(t.coef))
		}
		total.Add(total, t.coef)
	}
	switch {
	case need.Cmp(total) > 0, equal && need.Sign() < 0:
		return never, true
	case !equal && need.Sign() <= 0:
		return always, true
	}
	if !s.divide(need, equal) {
		return never, true
	}
	if !equal { // a literal that meets the need alone gains nothing by a larger coefficient
		for _, t := range s.terms {
			if t.coef.Cmp(need) > 0 {
				t.coef.Set(need)
			}
		}
		s.divide(need, false)
	}
	for i, t := range s.terms {
		if signs[i] < 0 {
			need.Add(need, t.coef.Neg(t.coef))
		}
	}
	return s.small(need, equal)
}

// divide divides by the common factor, rounding need up. It fails if an equality does not divide.
func (s *sum) divide(need *big.Int, equal bool) bool {
	factor, remainder := new(big.Int), new(big.Int)
	for _, t := range s.terms {
		factor.GCD(nil, nil, factor, t.coef)
	}
	for _, t := range s.terms {
		t.coef.Quo(t.coef, factor)
	}
	if need.QuoRem(need, factor, remainder); remainder.Sign() != 0 {
		need.Add(need, one)
	}
	return !equal || remainder.Sign() == 0
}
