package kernel

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"hatcheck/certify/internal/kernel/kerneltest"
	"hatcheck/claim"
)

// A stepMonkey offers random steps, most of them wrong, to a checker.
type stepMonkey struct {
	*rand.Rand
	*checker
}

func (m stepMonkey) number() int64 {
	n := int64(m.IntN(5) - 2)
	if m.IntN(40) == 0 {
		n <<= 55 + m.IntN(8)
	}
	return n
}

func (m stepMonkey) row(vars int) claim.Row {
	var terms []claim.Term
	for _, v := range m.Perm(vars)[:1+m.IntN(min(vars, 3))] {
		terms = append(terms, claim.Term{Coef: m.number(), Var: claim.Var(v + 1)})
	}
	return claim.AtLeast(terms, m.number())
}

// turnedModel is closed, or now and then nearly closed, under turning its variables round.
func (m stepMonkey) turnedModel() *claim.Model {
	for {
		model := &claim.Model{Vars: 3 + m.IntN(3), Sense: claim.Sense(m.IntN(3)), Offset: m.number()}
		for range 1 + m.IntN(2) {
			row, equal := m.row(model.Vars), m.IntN(4) == 0
			for range model.Vars - m.IntN(5)/4 {
				terms := slices.Clone(row.Terms)
				for i := range terms {
					terms[i].Var = terms[i].Var%claim.Var(model.Vars) + 1
				}
				row = claim.Row{Terms: claim.Collect(terms), Equal: equal, Bound: row.Bound}
				model.Rows = append(model.Rows, row)
			}
		}
		if model.Sense != claim.Decide {
			if model.Cost = sumOfVars(model.Vars); m.IntN(3) == 0 {
				model.Cost = m.row(model.Vars).Terms
			}
		}
		if model.Validate() == nil && len(slices.Collect(kerneltest.Solutions(model, nil))) > 1 {
			return model
		}
	}
}

// ids favours the latest facts, so that steps build on each other.
func (m stepMonkey) ids(count int) (ids []claim.ID) {
	for range count {
		id := claim.ID(m.IntN(int(m.lastID) + 1))
		if m.IntN(2) == 0 {
			id = m.lastID - claim.ID(m.IntN(5))
		}
		ids = append(ids, id)
	}
	return ids
}

func (m stepMonkey) lit() claim.Lit {
	return claim.Lit((1 + m.IntN(len(m.coef)-1)) * (1 - 2*m.IntN(2)))
}

func (m stepMonkey) step() *claim.Step {
	s, vars := &claim.Step{ID: m.lastID + 1}, len(m.coef)-1
	switch m.IntN(12) {
	case 0, 1:
		s.Rule, s.Divisor = claim.RuleSum, int64(m.IntN(4))
		for _, id := range m.ids(1 + m.IntN(3)) {
			part := claim.Part{Times: m.number() + 1, Fact: id}
			if m.IntN(5) == 0 {
				part.Lit = m.lit()
			}
			s.Parts = append(s.Parts, part)
		}
	case 2:
		s.Rule, s.Var, s.Row = claim.RuleDefine, claim.Var(vars+m.IntN(3)), m.row(vars)
	case 3, 4:
		s.Rule, s.Refs = claim.RuleClause, m.ids(6)
		for range m.IntN(3) {
			s.Lits = append(s.Lits, m.lit())
		}
	case 5:
		s.Rule, s.Row = claim.RuleAssume, m.row(vars)
	case 6:
		s.Rule, s.Row = claim.RuleAssume, claim.Clause(m.lit())
	case 7:
		s.Rule, s.Refs = claim.RuleClose, m.ids(2)
		if f := m.derived[s.Refs[1]]; f != nil && len(f.cases) > 0 && m.IntN(4) > 0 {
			s.Refs[0] = f.cases[m.IntN(len(f.cases))].id
		}
	case 8:
		s.Rule = claim.RuleSymmetry
		turn, shuffle := m.IntN(m.model.Vars), m.IntN(3) == 0
		for v, image := range m.Perm(m.model.Vars) {
			if !shuffle {
				image = (v + turn) % m.model.Vars
			}
			s.Numbers = append(s.Numbers, int64(image+1))
		}
	case 9, 10:
		s.Rule, s.Refs = claim.RuleImage, m.ids(2)
		if declared := slices.Sorted(maps.Keys(m.symmetries)); len(declared) > 0 {
			s.Refs[0] = declared[m.IntN(len(declared))]
		}
		s.Refs = append(s.Refs, slices.Sorted(maps.Keys(m.derived))...)
	default:
		s.Rule, s.Refs = claim.RuleDelete, m.ids(1)
	}
	return s
}

// TestAcceptedFactsAreTrue checks the invariant stated at the type fact, by brute force.
func TestAcceptedFactsAreTrue(t *testing.T) {
	accepted, underCases := map[claim.Rule]int{}, map[claim.Rule]int{}
	for seed := range uint64(1000) {
		m := stepMonkey{Rand: rand.New(rand.NewPCG(seed, 0))}
		model := m.turnedModel()
		var bound *big.Int
		if model.Sense != claim.Decide {
			bound = model.Quantity(int64(m.IntN(model.Vars + 3)))
		}
		m.checker = newChecker(t.Context(), model, nil, bound)
		worlds := slices.Collect(kerneltest.Solutions(model, bound))
		for range 100 {
			step, lastID := m.step(), m.lastID
			err := m.apply(step)
			for i, x := range worlds {
				if step.Rule == claim.RuleDefine && len(x) < len(m.coef)-1 {
					worlds[i] = append(append(x, make(claim.Assignment, len(m.coef)-2-len(x))...), x.Satisfies(step.Row))
				}
			}
			if err != nil { // a real replay would end here
				clear(m.coef)
				clear(m.value)
				if m.derived[step.ID] == nil {
					m.lastID = lastID
				}
				continue
			}
			accepted[step.Rule]++
			for id := lastID + 1; id <= m.lastID && m.derived[id] != nil; id++ {
				f := m.derived[id]
				underCases[step.Rule] += min(len(f.cases), 1)
				if err := f.Validate(len(m.coef) - 1); err != nil {
					t.Fatalf("seed %d: %s gives a malformed row: %v", seed, step.Append(nil), err)
				}
				for _, x := range worlds {
					if !x.Satisfies(f.Row) && !slices.ContainsFunc(f.cases, func(a *fact) bool { return !x.Satisfies(a.Row) }) {
						t.Fatalf("seed %d: %s gives %v, which is false at %v", seed, step.Append(nil), f.Row, x)
					}
				}
			}
		}
		all := slices.AppendSeq(slices.Collect(maps.Keys(m.derived)), maps.Keys(m.symmetries))
		if err := m.forget(all); err != nil || m.held != 0 {
			t.Fatalf("seed %d: %d units are held after all is deleted: %v", seed, m.held, err)
		}
	}
	for _, rule := range []claim.Rule{claim.RuleSum, claim.RuleClause, claim.RuleClose, claim.RuleImage} {
		if accepted[rule] < 200 || underCases[rule] < 20 {
			t.Errorf("only %d steps of the rule %s were accepted, %d under assumptions", accepted[rule], rule, underCases[rule])
		}
	}
}

func sumOfVars(count int) (terms []claim.Term) {
	for v := range claim.Var(count) {
		terms = append(terms, claim.Term{Coef: 1, Var: v + 1})
	}
	return terms
}
