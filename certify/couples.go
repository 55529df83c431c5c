package certify

import (
	"cmp"
	"context"
	"maps"
	"math/big"
	"slices"

	"hatcheck/claim"
)

func couplesRules(q claim.Couples) rules {
	return rules{
		witness: only(func(_ context.Context, s claim.Selection) (*big.Int, error) { return nil, checkSelection(q, s) }),
		rows:    func() (*claim.Model, error) { return couplesRows(q) },
	}
}

// checkSelection is the conclusion of Lemma 4 in the pairing paper.
func checkSelection(q claim.Couples, s claim.Selection) error {
	if len(s) != len(q.Differences) {
		return reject("there are %d differences but %d pairs", len(q.Differences), len(s))
	}
	taken := make([]bool, q.P)
	for i, pair := range s {
		for _, seat := range pair {
			if seat < 0 || seat >= q.P {
				return reject("pair %d has %d, which is not among the residues 0..%d", i+1, seat, q.P-1)
			}
			if taken[seat] {
				return reject("pair %d uses the residue %d, which is already taken", i+1, seat)
			}
			taken[seat] = true
		}
		if d := q.Residue(q.Differences[i]); q.Residue(pair[0]+d) != pair[1] {
			return reject("pair %d is %d %d, whose difference is not %d modulo %d", i+1, pair[0], pair[1], d, q.P)
		}
	}
	return nil
}

// couplesRows has the variable j·P + x + 1 for "a pair of the j-th smallest
// distinct difference starts at x". Equal differences share their variables, which
// spares a search their permutations. First each difference is placed as often as
// it is listed, then each residue is used at most once.
func couplesRows(q claim.Couples) (*claim.Model, error) {
	listed := map[int]int64{}
	for _, d := range q.Differences {
		listed[q.Residue(d)]++
	}
	if err := cmp.Or(fits(len(listed), 3*q.P), fewRows(len(listed)+q.P)); err != nil {
		return nil, err
	}
	model := &claim.Model{Vars: len(listed) * q.P}
	users := make([][]claim.Term, q.P)
	for j, d := range slices.Sorted(maps.Keys(listed)) {
		starts := make([]claim.Term, q.P)
		for x := range starts {
			starts[x] = claim.Term{Coef: 1, Var: claim.Var(j*q.P + x + 1)}
			y := q.Residue(x + d)
			users[x], users[y] = append(users[x], starts[x]), append(users[y], starts[x])
		}
		model.Rows = append(model.Rows, claim.Exactly(starts, listed[d]))
	}
	for _, terms := range users {
		model.Rows = append(model.Rows, claim.AtMost(terms, 1))
	}
	return model, nil
}
