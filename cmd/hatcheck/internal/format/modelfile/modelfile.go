// Package modelfile reads a user's own model, in DIMACS CNF or in OPB, and tells the
// two apart by their contents.
package modelfile

import (
	"regexp"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

// Read reads a model. Its rows are the file's clauses or constraints, in order.
func Read(f *textfile.File) (claim.Model, error) {
	head := f.Head()
	finds := func(pattern string) bool { return regexp.MustCompile(`(^|[\r\n])[ \t]*` + pattern).Match(head) }
	switch {
	case finds(`p[ \t]+\w+[ \t]+\d`):
		return readDIMACS(f)
	case finds(`(?i:minimi[sz]e|maximi[sz]e|subject to|rows)\s*[\r\n]`):
		return claim.Model{}, f.Faultf("this is in LP or MPS format; only DIMACS CNF and OPB are read")
	case finds(`(\*|min:|max:|[^c\r\n][^\r\n]*=[^\r\n]*;|[-+\d ]*~?x\d)`):
		return readOPB(f)
	}
	return readDIMACS(f)
}

// A builder collects rows, and refuses them as soon as they are past the limit.
type builder struct {
	*textfile.File
	model claim.Model
	terms int
}

// spend counts one more term, or a row without any.
func (b *builder) spend(line int) error {
	if b.terms++; b.terms > claim.MaxTerms {
		return b.Limitf(line, "the model has more terms than the limit of %d", claim.MaxTerms)
	}
	return nil
}

func (b *builder) tooManyVars(line int, text string) error {
	return b.Limitf(line, "%s is past the limit of %d variables", textfile.Quote(text), claim.MaxVars)
}
