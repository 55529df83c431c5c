package graphfile

import (
	"strconv"
	"strings"

	"hatcheck/internal/lazy"
	"hatcheck/internal/textfile"
)

func isComment(text string) bool {
	return text[0] == '#' && !textfile.IsErrorValue(text) || text[0] == '%' || strings.HasPrefix(text, "//")
}

var (
	// A mark inside a line begins a comment only if it stands alone, or follows two numbers: C# is a name.
	inlineComment = lazy.Regexp(`^(?:(e?[\d\s,;-]*\d[\s,;-]+\d+)\s+(?:#|%|//)|((?:[^"]|"[^"]*")*?)\s(?:#|%|//)(?:\s|$))`)
	// decoration is a line that only lays out a table: an empty row, a rule, a fence, or a command of TeX.
	decoration = lazy.Regexp("^([,;\\s]+|[-=+:|\\s]*(---|===)[-=+:|\\s]*|```\\w*|sep=.|\\\\(hline|toprule|midrule|bottomrule|centering|(begin|end)\\{\\w+\\}(\\{[^{}]*\\})?))$")
)

// cutInlineComment reports whether what it cuts off might have been the rest of a name.
func cutInlineComment(text string) (data string, doubtful bool) {
	if !strings.ContainsAny(text, "#%/") || textfile.IsErrorValue(text[max(0, strings.IndexByte(text, '#')):]) {
		return text, false
	}
	found := inlineComment().FindStringSubmatch(text)
	if found == nil {
		return text, false
	}
	return strings.TrimSpace(found[1] + found[2]), found[1] == ""
}

// withoutComments keeps the lines that may be data, in place.
func (b *builder) withoutComments(lines []line) (rows []line) {
	rows = lines[:0]
	for _, l := range lines {
		if isComment(l.Text) {
			b.comments = append(b.comments, l)
			continue
		}
		if strings.IndexByte(",;-=+:|`s\\", l.Text[0]) >= 0 && decoration().MatchString(l.Text) {
			continue
		}
		data, doubtful := cutInlineComment(l.Text)
		if doubtful {
			b.Skip(l.Number, l.Text[len(data):])
		}
		rows = append(rows, line{Number: l.Number, Text: data})
	}
	return rows
}

// skipTitle notes a line that is not data, and keeps it for checkRemarks.
func (b *builder) skipTitle(l line) {
	b.Skip(l.Number, l.Text)
	b.titles = append(b.titles, l)
}

// skipTitles refuses any of the lines that does not read as a title.
func (b *builder) skipTitles(lines []line, what string) error {
	for _, l := range lines {
		if !isTitle(l.Text) {
			return b.Errorf(l.Number, "%s is not part of %s; if it is a title, begin it with #", textfile.Quote(l.Text), what)
		}
		b.skipTitle(l)
	}
	return nil
}

func isTitle(text string) bool {
	return textfile.IsTitle(text) || statedOrder().MatchString(start(text))
}

var (
	statedOrder  = lazy.Regexp(`(?i)(\d+) (?:vertices|nodes)\b|(?:\b(?:n|order|nodes|vertices)|\|V\|)"?\s*[=:]\s*(\d+)|\bof order (\d+)`)
	saysDirected = lazy.Regexp(`(?i)(^|[^-\pL])(directed|digraph|asym)\b`)
)

// checkRemarks holds the titles and the first comments against the graph that was read.
func (b *builder) checkRemarks(order int, symmetric bool) error {
	comments := sample(b.comments)
	for i, l := range append(comments[:len(comments):len(comments)], b.titles...) {
		text := start(l.Text)
		if saysDirected().MatchString(text) && !symmetric {
			return b.Errorf(l.Number, "%s speaks of a directed graph, and only undirected ones are read; if the directions do not matter, remove the line", textfile.Quote(text))
		}
		found := statedOrder().FindStringSubmatch(text)
		if found == nil {
			continue
		}
		switch stated, _ := strconv.Atoi(found[1] + found[2] + found[3]); {
		case stated <= order:
		case i < len(comments):
			b.Notef("Line %d of %s speaks of %d vertices, but only the %d that are on an edge were taken.", l.Number, b.Name, stated, order)
		default:
			return b.Errorf(l.Number, "%s speaks of %d vertices, but only %d are on an edge; %s", textfile.Quote(text), stated, order, isolatedRemedy)
		}
	}
	return nil
}

const isolatedRemedy = "for a vertex on no edge, use DIMACS or an adjacency list"
