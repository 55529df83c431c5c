package subcube

import (
	"maps"
	"os"
	"slices"
	"testing"

	"hatcheck/claim"
)

// A Doctoring changes trees on one level into wrong ones. It is given their cases, in order.
type Doctoring func(cases []key, trees map[key]*tree)

// Doctorings are ways to spoil a store that its checksums cannot show.
var Doctorings = map[string]Doctoring{
	"trees swapped between cases": func(cases []key, trees map[key]*tree) {
		for i := 1; i < len(cases); i += 2 {
			a, b := trees[cases[i-1]], trees[cases[i]]
			*a, *b = *b, *a
		}
	},
	"trees without nodes": each(func(_ key, t *tree) { t.packed, t.cited = nil, nil }),
	"trees cut short":     each(func(_ key, t *tree) { t.packed = t.packed[:len(t.packed)/2] }),
	"cases that cite themselves": each(func(k key, t *tree) {
		*t = citing(k)
	}),
	"cases that cite each other in a circle": func(cases []key, trees map[key]*tree) {
		for i, k := range cases {
			*trees[k] = citing(cases[(i+1)%len(cases)])
		}
	},
	"cases that cite a later one": func(cases []key, trees map[key]*tree) {
		for _, k := range cases[:len(cases)-1] {
			*trees[k] = citing(cases[len(cases)-1])
		}
	},
	"cases that cite the conclusion": each(func(_ key, t *tree) { *t = citing(root) }),
	"cases that cite a roomier one": each(func(k key, t *tree) {
		roomier := k.statement()
		for cell := range roomier.counts {
			roomier.counts[cell]++
		}
		*t = citing(roomier.key())
	}),
	"cases that cite too few counts": each(func(k key, t *tree) {
		*t = citing(statement{depth: k.depth() + 1, counts: []int64{1}}.key())
	}),
	"citations that are no cases": each(func(k key, t *tree) { *t = citing(k[:1] + "\x7e\x02") }),
	"citations of a far level": each(func(_ key, t *tree) {
		*t = citing(statement{depth: 200}.key())
	}),
}

func each(change func(key, *tree)) Doctoring {
	return func(cases []key, trees map[key]*tree) {
		for _, k := range cases {
			change(k, trees[k])
		}
	}
}

// Doctor rewrites the files that have a prefix, with right checksums. It changes the level with the most cases.
func Doctor(t *testing.T, dir, prefix string, change Doctoring) {
	t.Helper()
	old, err := OpenStore(dir, prefix, prefix)
	if err != nil {
		t.Fatal(err)
	}
	levels := map[uint64]map[key]*tree{}
	var widest map[key]*tree
	for _, at := range old.index {
		n, found, _ := parseRecord(old.read(at))
		if levels[n.fingerprint] == nil {
			levels[n.fingerprint] = map[key]*tree{}
		}
		levels[n.fingerprint][n.key] = found
	}
	for _, fingerprint := range slices.Sorted(maps.Keys(levels)) {
		if len(levels[fingerprint]) > len(widest) {
			widest = levels[fingerprint]
		}
	}
	if len(widest) < 2 {
		t.Fatalf("%s* has too few cases to doctor", prefix)
	}
	change(slices.Sorted(maps.Keys(widest)), widest)
	old.closeEarlier()
	for _, f := range old.earlier {
		if err := os.Remove(f.path); err != nil {
			t.Fatal(err)
		}
	}
	for fingerprint, trees := range levels {
		for k, doctored := range trees {
			old.append(name{fingerprint, k}, doctored)
		}
	}
	if err := old.Flush(); err != nil {
		t.Fatal(err)
	}
}

// citing is a tree of one leaf.
func citing(k key) tree {
	return tree{packed: pack(nil, int64(claim.NodeSee), 1, 0), cited: []key{k}, work: 1}
}
