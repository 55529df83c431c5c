package graphfile

import (
	"regexp"

	"hatcheck/internal/lazy"
	"hatcheck/internal/textfile"
)

// sampleRows is how many lines decide the layout of a file. A later one that does not fit is refused.
const sampleRows = 200

func sample(rows []line) []line { return rows[:min(len(rows), sampleRows)] }

// start is as much of a line as a pattern that tells formats apart needs.
func start(text string) string {
	const most = 400
	return text[:min(len(text), most)]
}

const (
	directedRemedy = "only undirected graphs are read; if the directions do not matter, save it as one"
	listRemedy     = "save the graph as graph6, as DIMACS or as a list of edges"
)

// otherFormats are the lines by which formats that are not read are known. Some of those
// could otherwise pass for a list of edges.
var otherFormats = []struct {
	line          func() *regexp.Regexp
	cause, remedy string
}{
	{lazy.Regexp(`^(>>digraph6<<|&[?-~]+$)`), "is a directed graph in digraph6", directedRemedy},
	{lazy.Regexp(`^(?i:(strict\s+)?digraph\b.*\{)`), "begins a directed graph in DOT", directedRemedy},
	{lazy.Regexp(`^%\s*bip\b`), "says that the two columns number their vertices separately", "give all vertices different names, and remove the line"},
	{lazy.Regexp(`^%%MatrixMarket`), "begins a matrix", listRemedy},
	{lazy.Regexp(`^(?i:\*vertices\s+\d)`), "begins a network of Pajek", listRemedy},
	{lazy.Regexp(`^<(\?xml|graphml|gexf)\b`), "begins a file of XML", listRemedy},
	{lazy.Regexp(`^graph\s*\[$`), "begins a file of GML", listRemedy},
	{lazy.Regexp(`^(nodedef>|LEDA\.GRAPH|@nodes$)`), "begins a format that is not read", listRemedy},
}

func refuseOtherFormats(f *textfile.File, lines []line) error {
	for _, l := range sample(lines) {
		for _, format := range otherFormats {
			if format.line().MatchString(start(l.Text)) {
				return f.Errorf(l.Number, "%s %s; %s", textfile.Quote(l.Text), format.cause, format.remedy)
			}
		}
	}
	return nil
}
