package graphfile

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Names that some reader could merge, split or take for something else.
var (
	// wordNames need no quotes, whatever the separator.
	wordNames = strings.Fields(`a a' a'' b’ A C C# c e p 0011 11 1.10 1.1 -2+3 =1+1 @SUM $x^2_~ 50% é ſ s 東京 x_1 Graph \alpha`)
	// spacedNames need none unless spaces are the separator.
	spacedNames = []string{"Anna Smith", "Anna  Lee", "Room #2", "Jean-Paul d'Arc", "1. Bezirk"}
	tupleNames  = []string{"(0, 0)", "(0, 1)", "(1, 0)", "(-1, 0)", "((0, 1), 2)", "('a', 1)", "frozenset({1, 2})", "(0,)"}
	// quotedNames can only stand in quotes.
	quotedNames = []string{"Smith, A", "a;b", "#go", "%", "a # b", `say "x"`, "NA", "a: b", "a -- b", "(", "x|y", "[1]"}
	numberNames = strings.Fields("0 1 2 3 5 10 007 7 100 4194304 123456789012")
)

func csvQuote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func jsonQuote(name string) string {
	text, _ := json.Marshal(name) // a string always can be
	return string(text)
}

func asWritten(name string) string { return name }

type edgeList [][2]string

// rows writes a head, then each edge by a format, then a tail.
func rows(head, format, tail string, quote func(string) string) func(edgeList) string {
	return func(edges edgeList) string {
		text := head
		for _, e := range edges {
			text += fmt.Sprintf(format, quote(e[0]), quote(e[1]))
		}
		return text + tail
	}
}

// neighbourLists writes each vertex and its neighbours by a format.
func neighbourLists(head, format, separator, tail string, quote func(string) string) func(edgeList) string {
	return func(edges edgeList) string {
		var order []string
		neighbours := map[string][]string{}
		for _, e := range edges {
			for i, v := range e {
				if neighbours[v] == nil {
					order = append(order, v)
				}
				neighbours[v] = append(neighbours[v], quote(e[1-i]))
			}
		}
		text := head
		for _, v := range order {
			text += fmt.Sprintf(format, quote(v), strings.Join(neighbours[v], separator))
		}
		return text + tail
	}
}

func canonical(edges edgeList) []string {
	var pairs []string
	for _, e := range edges {
		pairs = append(pairs, fmt.Sprintf("%q", []string{min(e[0], e[1]), max(e[0], e[1])}))
	}
	return slices.Sorted(slices.Values(pairs))
}

// randomEdges draws a connected graph on some of the names, with at least three edges.
func randomEdges(random *rand.Rand, names []string) (edges edgeList) {
	names = slices.Clone(names)
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for v := 1; v < 4+random.IntN(len(names)-3); v++ {
		for _, u := range random.Perm(v)[:1+random.IntN(min(v, 3))] {
			edges = append(edges, [2]string{names[u], names[v]})
		}
	}
	return edges
}

func TestRandomGraphsAreReadBackInEveryLayout(t *testing.T) {
	unspaced := slices.Concat(wordNames, tupleNames)
	unquoted := slices.Concat(unspaced, spacedNames)
	all := slices.Concat(unquoted, quotedNames)
	withoutEscapes := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return strings.ContainsAny(name, `"\`) })
	for _, layout := range []struct {
		name  string
		names []string
		write func(edgeList) string
	}{
		{"numbers", numberNames, rows("", "%s %s\n", "", asWritten)},
		{"numbers with a title", numberNames, rows("My graph\r\nx;y\r\n", "%s;%s\r\n", "Total;9\r\n", asWritten)},
		{"numbers on one line", numberNames, rows("", "%s-%s, ", "", asWritten)},
		{"spaces", unspaced, rows("", "%s %s\n", "", asWritten)},
		{"networkx", unspaced, rows("", "%s %s {}\n", "", asWritten)},
		{"tabs", unquoted, rows("", "%s\t%s\n", "", asWritten)},
		{"arrows", unquoted, rows("", "%s -> %s\n", "", asWritten)},
		{"CSV", unquoted, rows("from,to\n", "%s,%s\n", "", asWritten)},
		{"CSV in quotes", all, rows("Friends\n\"\",\"source\",\"target\"\n", "1,%s,%s\n", "", csvQuote)},
		{"semicolons", unquoted, rows("\ufeffnode1;node2;remark\n", "%s;%s;as before\n", ";;\n", asWritten)},
		{"spaces and quotes", all, rows("", "%s %s\n", "", csvQuote)},
		{"Markdown", unquoted, rows("| from | to |\n|---|---|\n", "| %s | %s |\n", "", asWritten)},
		{"TeX", unquoted, rows("\\begin{tabular}{ll}\n", "%s & %s \\\\\n", "\\end{tabular}\n", asWritten)},
		{"Python", all, rows("edges = [", "(%s, %s), ", "]", jsonQuote)},
		{"JSON", all, rows("{\"links\": [\n", " {\"source\": %s, \"target\": %s},\n", "]}", jsonQuote)},
		{"DOT", withoutEscapes, rows("graph G {\n", " %s -- %s;\n", "}\n", csvQuote)},
		{"adjacency", unspaced, neighbourLists("", "%s: %s\n", " ", "", asWritten)},
		{"adjacency with commas", unquoted, neighbourLists("", "%s: %s\n", ", ", "", asWritten)},
		{"dictionary", all, neighbourLists("{\n", " %s: [%s],\n", ", ", "}", jsonQuote)},
	} {
		const rounds = 60
		random, refused := rand.New(rand.NewPCG(1, 0)), 0
		for range rounds {
			edges := randomEdges(random, layout.names)
			text := layout.write(edges)
			graphs, _, err := readAll(t, text)
			// By chance a graph may be mostly numbers with one name, or begin with its own counts.
			if err != nil && (strings.Contains(err.Error(), "as most vertices are") || strings.Contains(err.Error(), "numbers of vertices and edges")) {
				refused++
				continue
			}
			if err != nil {
				t.Errorf("%s: %v\n%s", layout.name, err, text)
				break
			}
			var got edgeList
			for _, e := range graphs[0].Edges {
				got = append(got, [2]string{graphs[0].Name(e[0]), graphs[0].Name(e[1])})
			}
			if !slices.Equal(canonical(got), canonical(edges)) {
				t.Errorf("%s: read as %s\n%s", layout.name, show(graphs), text)
				break
			}
		}
		if refused > rounds/10 {
			t.Errorf("%s: %d of %d files were refused", layout.name, refused, rounds)
		}
	}
}
