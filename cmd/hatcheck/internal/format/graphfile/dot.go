package graphfile

import (
	"strings"

	"hatcheck/internal/lazy"
	"hatcheck/internal/textfile"
)

var (
	dotHeader = lazy.Regexp(`^(?:strict\s+)?graph\s*(?:\w+|"[^"]*")?\s*\{`)
	// dotToken is a name, an edge's dashes, a list of attributes or the end of a statement.
	dotToken = lazy.Regexp(`^(?:--|"[^"\\]*"|-?[\pL\pN_.]+|\[(?:"[^"]*"|[^\]"])*\]|[;}])`)
)

// readDOT reads the plainest part of Graphviz's language: vertices and paths such as a -- b -- c.
func readDOT(b *builder, rows []line) error {
	rows[0].Text = rows[0].Text[len(dotHeader().FindString(rows[0].Text)):]
	d := dotReader{builder: b}
	for _, row := range rows {
		for rest := strings.TrimSpace(row.Text); rest != ""; {
			token := dotToken().FindString(rest)
			if token == "" || d.closed || !d.fits(token) {
				return b.Errorf(row.Number, "%s is not read; of DOT only one graph of vertices, edges with -- and attributes in [ ] is; %s", textfile.Quote(rest), listRemedy)
			}
			if err := d.read(row.Number, token); err != nil {
				return err
			}
			rest = strings.TrimSpace(rest[len(token):])
		}
	}
	if !d.closed {
		return b.Faultf("the graph does not end with }, so the file may be cut short")
	}
	if d.dropped {
		b.Notef("The attributes in %s were dropped; every edge counts alike.", b.Name)
	}
	return nil
}

type dotReader struct {
	*builder
	// last is the latest vertex of the statement, and joined says that dashes follow it.
	last            *textfile.Cell
	joined          bool
	closed, dropped bool
}

func (d *dotReader) fits(token string) bool {
	if token == "--" {
		return d.last != nil && !d.joined
	}
	isName := !strings.Contains("[;}", token[:1])
	return token != "subgraph" && (isName || !d.joined)
}

func (d *dotReader) read(line int, token string) error {
	previous, joined := d.last, d.joined
	d.last, d.joined = nil, false
	switch {
	case token == "--":
		d.last, d.joined = previous, true
	case token == "}":
		d.closed = true
	case token[0] == '[':
		d.dropped = true
	case token == ";", !joined && (token == "node" || token == "edge" || token == "graph"): // these three take attributes
	default:
		d.last = &textfile.Cell{Text: strings.Trim(token, `"`), Quoted: token[0] == '"'}
		if joined {
			return d.edge(line, *previous, *d.last)
		}
		_, err := d.vertex(line, *d.last)
		return err
	}
	return nil
}
