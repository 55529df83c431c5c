// Package report turns a folder of certificates into one self-contained HTML page.
package report

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
	"hatcheck/cmd/hatcheck/internal/picture"
)

//go:embed page.html
var layout string

// A Page holds all that was found in a folder.
type Page struct {
	Folder  string
	Entries []*Entry
	Faults  []Fault
	// Skipped names the files that are not certificates at all.
	Skipped []string
}

// An Entry is a valid certificate, without its witness and its proof.
type Entry struct {
	// ID counts from 1, in the order of the page.
	ID                     int
	File, Question         string
	Sentence, Meaning      string
	Solution, Details      []string
	Evidence               claim.Evidence
	Picture                template.HTML
	Verdict, Find, Recheck string
	table                  place
}

// A Fault is a certificate that is wrong or cannot be read.
type Fault struct {
	File, Reason string
	cause        error
}

func (f Fault) Error() string { return f.File + ": " + f.Reason }

func (f Fault) Unwrap() error { return f.cause }

// Read verifies every certificate in the folder and below it, but for hidden files, and tells
// started of each.
func Read(ctx context.Context, folder string, started func(path string)) (*Page, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, claim.Inputf("%s is not a folder; give the one that holds the certificates", folder)
	}
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	page := &Page{Folder: filepath.Base(absolute)}
	// The final separator follows a link to a folder.
	err = filepath.WalkDir(absolute+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(absolute, path) // both are absolute
		switch hidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
		case err != nil:
			page.fault(name, path, claim.Inputf("%v", errors.Unwrap(err)))
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir():
			started(name)
			return page.add(ctx, path, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(page.Entries)+len(page.Faults) == 0 {
		return nil, claim.Inputf("%s holds no certificates; save some there with --out", folder)
	}
	slices.SortStableFunc(page.Entries, func(a, b *Entry) int {
		return cmp.Or(strings.Compare(a.table.title, b.table.title), cmp.Compare(a.table.row, b.table.row), cmp.Compare(a.table.column, b.table.column))
	})
	for i, e := range page.Entries {
		e.ID = i + 1
	}
	return page, nil
}

func (p *Page) fault(name, path string, err error) {
	p.Faults = append(p.Faults, Fault{picture.Shorten(filepath.ToSlash(name), 300), picture.Shorten(strings.TrimPrefix(err.Error(), path+": "), 500), err})
}

func (p *Page) add(ctx context.Context, path, name string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil // a pipe would never end
	}
	c, evidence, err := certfile.Verify(ctx, path)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && strings.HasPrefix(err.Error(), path+": this is not a hatcheck certificate"):
		if filepath.Ext(name) != ".html" { // so that an earlier report does not change the next
			p.Skipped = append(p.Skipped, picture.Shorten(filepath.ToSlash(name), 300))
		}
		return nil
	case err != nil:
		p.fault(name, path, err)
		return nil
	}
	shown, err := picture.Of(ctx, c, evidence)
	if err != nil {
		return err
	}
	name = filepath.ToSlash(name)
	e := &Entry{
		File: picture.Shorten(name, 300), Question: picture.Shorten(shown.Question, 80),
		Sentence: picture.Shorten(shown.Sentence, 1000), Meaning: shown.Meaning, Solution: shown.Solution, Details: shown.Details,
		Evidence: evidence, Verdict: verdict(c), Find: command(c, evidence), Recheck: "hatcheck verify " + shellWord(name),
		table: placeOf(c.Question),
	}
	if shown.Drawn {
		e.Picture = template.HTML(shown.Drawing.SVG()) // which escapes its own text
	}
	p.Entries = append(p.Entries, e)
	return nil
}

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	page, err := template.New("page").Parse(layout)
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}
