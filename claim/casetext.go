package claim

import "slices"

func (l *Level) append(line []byte) []byte {
	line = appendNumber(line, int64(l.Parent))
	line = appendNumbers(append(line, " cells"...), l.Cells)
	line = appendRefs(append(line, " rows"...), l.Rows)
	return appendRefs(append(line, " symmetries"...), l.Symmetries)
}

func (c *Case) append(line []byte) []byte {
	line = appendNumber(line, int64(c.Level))
	line = appendNumbers(append(line, " counts"...), c.Counts)
	if len(c.Limits) > 0 {
		line = append(line, " limits"...)
	}
	for _, limit := range c.Limits {
		line = appendNumbers(line, []int64{limit.Cell, limit.Least, limit.Most})
	}
	line = append(line, " by"...)
	for _, node := range c.Tree {
		word := "?" // for a kind that a Go program made up
		if int(node.Kind) < len(nodeWords) {
			word = nodeWords[node.Kind]
		}
		line = appendNumbers(append(append(line, ' '), word...), node.Numbers)
	}
	return line
}

func (s *Step) parseLevel(w *words) {
	s.Level = &Level{Parent: ID(w.number())}
	w.expect("cells")
	s.Level.Cells = w.numbers(nil)
	w.expect("rows")
	s.Level.Rows = w.refs(nil)
	w.expect("symmetries")
	s.Level.Symmetries = w.refs(nil)
}

// parseCase keeps all the case's numbers in s.Numbers, so that the next step can use their
// memory again. It reuses the memory of the earlier case too.
func (s *Step) parseCase(w *words, earlier *Case) {
	numbersAfter := func() []int64 {
		start := len(s.Numbers)
		s.Numbers = w.numbersAfter(s.Numbers)
		return slices.Clip(s.Numbers[start:])
	}
	c := &Case{Level: ID(w.number())}
	if earlier != nil {
		c.Tree = earlier.Tree[:0]
	}
	w.bad = w.bad || !w.at("counts")
	c.Counts = numbersAfter()
	if w.at("limits") {
		w.advance()
		for w.atNumber() {
			c.Limits = append(c.Limits, Limit{w.number(), w.number(), w.number()})
		}
	}
	w.expect("by")
	for w.more() {
		kind := w.nodeKind()
		c.Tree = append(c.Tree, Node{kind, numbersAfter()})
	}
	s.Case, s.Numbers = c, s.Numbers[:0]
}

// nodeKind names the current word, and stays at it.
func (w *words) nodeKind() NodeKind {
	for kind, word := range &nodeWords {
		if len(word) == len(w.word) && word[0] == w.word[0] && w.at(word) { // the first two tests are far quicker
			return NodeKind(kind)
		}
	}
	w.bad = true
	return 0
}
