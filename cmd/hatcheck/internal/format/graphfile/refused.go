package graphfile

import (
	"regexp"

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
	line          *regexp.Regexp
	cause, remedy string
}{
	{regexp.MustCompile(`^(>>digraph6<<|&[?-~]+$)`), "is a directed graph in digraph6", directedRemedy},
	{regexp.MustCompile(`^(?i:(strict\s+)?digraph\b.*\{)`), "begins a directed graph in DOT", directedRemedy},
	{regexp.MustCompile(`^%\s*bip\b`), "says that the two columns number their vertices separately", "give all vertices different names, and remove the line"},
	{regexp.MustCompile(`^%%MatrixMarket`), "begins a matrix", listRemedy},
	{regexp.MustCompile(`^(?i:\*vertices\s+\d)`), "begins a network of Pajek", listRemedy},
	{regexp.MustCompile(`^<(\?xml|graphml|gexf)\b`), "begins a file of XML", listRemedy},
	{regexp.MustCompile(`^graph\s*\[$`), "begins a file of GML", listRemedy},
	{regexp.MustCompile(`^(nodedef>|LEDA\.GRAPH|@nodes$)`), "begins a format that is not read", listRemedy},
}

func refuseOtherFormats(f *textfile.File, lines []line) error {
	for _, l := range sample(lines) {
		for _, format := range otherFormats {
			if format.line.MatchString(start(l.Text)) {
				return f.Errorf(l.Number, "%s %s; %s", textfile.Quote(l.Text), format.cause, format.remedy)
			}
		}
	}
	return nil
}
