// Package report turns a folder of certificates into one self-contained web page.
//
// Read walks the folder and verifies one certificate at a time. Of each it keeps only an Entry,
// which holds the words and the picture, so memory does not grow with witnesses or proofs.
// Page.Write sorts the entries into tables and fills in page.html. The page runs no script:
// links and style sheets do all that moves, so it can be mailed, archived and read offline.
package report

import (
	"bufio"
	_ "embed"
	"html/template"
	"io"
	"strings"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
)

// A Page holds all that was found in a folder.
type Page struct {
	// Folder is the folder's own name, without its path. All files are named from within it.
	Folder  string
	Entries []*Entry
	Tables  []*Table
	Sweeps  []Sweep
	Faults  []Fault
	// Others names the files that are not certificates at all.
	Others []string
}

// A Fault is a certificate that is wrong or cannot be read.
type Fault struct {
	File, Reason string
	cause        error
}

func (f Fault) Error() string { return f.File + ": " + f.Reason }

func (f Fault) Unwrap() error { return f.cause }

// IsLong reports whether a browser would take seconds to lay out all the statements.
func (p *Page) IsLong() bool {
	const mostAtOnce = 1000
	return len(p.Entries) > mostAtOnce
}

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) },
		"words":  strings.Fields,
		"folder": func() string { return p.Folder },
	}).Parse(layout)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if err := page.Execute(out, p); err != nil {
		return err
	}
	return out.Flush()
}
