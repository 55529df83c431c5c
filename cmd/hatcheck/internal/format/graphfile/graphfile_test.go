package graphfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/encoding/graph6"
	"gonum.org/v1/gonum/graph/simple"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

func read(t *testing.T, text string) (claim.Graph, error) {
	f, err := textfile.New(t.Context(), "f", strings.NewReader(text))
	if err != nil {
		return claim.Graph{}, err
	}
	return Read(f)
}

// want is the order and the edges by name, or a part of the error after "!".
var cases = []struct{ text, want string }{
	{"Bg\n", "3: 0-1 1-2"},
	{">>graph6<<Bg", "3: 0-1 1-2"},
	{"A path\n# in graph6\n\"Bg\"", "3: 0-1 1-2"},
	{"@", "1:"},
	{"Edge\nu,v\na,b", "2: a-b"},
	{"1 2\nEdge", "!may be an edge"},
	{"c\nc a path 1 2\np edge 4 2\ne 1 2\ne 3 2\n", "4: 1-2 2-3"},
	{"p col 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", "3: 1-2 2-3"},
	{"p ds 3 2\n1 2\n2 3\n", "3: 1-2 2-3"},
	{"p edge 2 0", "2:"},
	{"0 1\n1 2\n2 2\n", "3: 0-1 1-2"},
	{"Petersen\nsource;target\n10;20\n20;5", "3: 10-20 5-20"},
	{"[(1, 2), (2, 3)]", "3: 1-2 2-3"},
	{"0 1 {}\n1 2 {}", "3: 0-1 1-2"},
	{"1-2\n2 -- 3", "3: 1-2 2-3"},
	{"e 3 2\n1 2\n1 3", "3: 2-3 1-2 1-3"},
	{"a b\nb c\nc e\ne p\np a", "5: a-b b-c c-e e-p a-p"},
	{"My friends\nto,from\nann,bob\nbob,cy", "3: ann-bob bob-cy"},
	{"My friends\nann,bob\nbob,cy", `!line 1: "My friends" touches no other edge`},
	{"Bg\nBw", `!line 2: "Bw" is a second graph`},
	{"Bgg", "!its length does not fit"},
	{":Fa@x^", "!sparse6"},
	{"?", "!found no vertices"},
	{"", "!found no edges"},
	{"3 2\n1 2\n1 3", "!may be an edge, or the numbers of vertices and edges"},
	{"0 1 2 3\n1 0 2 3", `!line 1: "0 1 2 3" is not an edge`},
	{"1 2\n2 x", `!line 2: "x"`},
	{"p edge 3 3\ne 1 2\n", "!line 1: this declares 3 edges, but the file has 1"},
	{"p edge 3 1\ne 0 2\n", "!line 2: the edge 0 2 leaves the vertices 1..3"},
	{"p edge 3 1\nn 1 5\ne 1 2\n", "!without weights"},
	{"p cnf 3 1\n1 2 0\n", "!should read p edge"},
	{"p edge 99999999 0", "!past the limit"},
}

func TestRead(t *testing.T) {
	for _, test := range cases {
		g, err := read(t, test.text)
		got := fmt.Sprintf("%d:", g.Order)
		for _, e := range g.Edges {
			got += " " + g.Name(e[0]) + "-" + g.Name(e[1])
		}
		if fault, wrong := strings.CutPrefix(test.want, "!"); wrong && (err == nil || !strings.Contains(err.Error(), fault)) || !wrong && got != test.want {
			t.Errorf("%q gives %q and %v, want %q", test.text, got, err, test.want)
		}
	}
}

// On 36 vertices graph6 begins with c, on 49 with p, and from 63 with a longer count.
func TestGraph6OfAwkwardOrders(t *testing.T) {
	for _, order := range []int{36, 38, 49, 62, 63, 100} {
		path, want := simple.NewUndirectedGraph(), [][2]int{}
		for v := 1; v < order; v++ {
			path.SetEdge(simple.Edge{F: simple.Node(v - 1), T: simple.Node(v)})
			want = append(want, [2]int{v - 1, v})
		}
		if g, err := read(t, string(graph6.Encode(path))+"\r\n"); err != nil || g.Order != order || !slices.Equal(g.Edges, want) {
			t.Errorf("the path on %d vertices gives %v: %v", order, g, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, test := range cases {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := read(t, text)
		if err == nil {
			if err := (claim.DominateGraph{Graph: g, K: 1}).Validate(); err != nil {
				t.Errorf("the graph is not valid: %v", err)
			}
		} else if !errors.As(err, new(claim.InputError)) && !errors.As(err, new(claim.LimitError)) {
			t.Error(err)
		}
	})
}
