package report

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/batch/published"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
	"hatcheck/cmd/hatcheck/internal/picture"
)

// Options adjust Read.
type Options struct {
	// Started, if set, is told of each file before it is verified.
	Started func(name string)
	// Against, if set, holds bounds from the literature, with which each result is compared.
	Against *published.Table
}

// A reader fills a Page from a folder.
type reader struct {
	Options
	page *Page
	// root is the folder's absolute path. A name is a path from there.
	root string
	// pictureBytes counts toward mostPictureBytes.
	pictureBytes int
}

// Read verifies every certificate in the folder and below it, but for hidden files.
func Read(ctx context.Context, folder string, options Options) (*Page, error) {
	info, err := os.Stat(folder)
	if err != nil || !info.IsDir() {
		return nil, claim.Inputf("%s is not a folder; give the one that holds the certificates", folder)
	}
	root, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	page := &Page{Folder: shown(filepath.Base(root))}
	r := reader{Options: options, page: page, root: root}
	if err := r.readFolder(ctx, ".", func(string) bool { return false }); err != nil {
		return nil, err
	}
	if len(page.Entries)+len(page.Sweeps)+len(page.Faults) == 0 {
		return nil, claim.Inputf("%s holds no certificates; save some there with --out", folder)
	}
	page.arrange()
	return page, nil
}

func (r *reader) path(name string) string { return filepath.Join(r.root, name) }

func (r *reader) start(name string) {
	if r.Started != nil {
		r.Started(name)
	}
}

// readFolder reads what lies in a folder, but for the names that a sweep has accounted for.
func (r *reader) readFolder(ctx context.Context, folder string, accounted func(name string) bool) error {
	files, err := os.ReadDir(r.path(folder))
	if err != nil {
		r.addFault(folder, claim.Inputf("%v", errors.Unwrap(err)))
	}
	if isSweep(r.path(folder)) {
		if accounted, err = r.readSweep(ctx, folder); err != nil {
			return err
		}
	}
	for _, file := range files {
		name := filepath.Join(folder, file.Name())
		if strings.HasPrefix(file.Name(), ".") || accounted(name) {
			continue
		}
		if file.IsDir() {
			err = r.readFolder(ctx, name, accounted)
		} else {
			err = r.readFile(ctx, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readFile(ctx context.Context, name string) error {
	path := r.path(name)
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil // a pipe would never end, and a link to a folder may lead round in a circle
	}
	r.start(name)
	c, evidence, err := certfile.Verify(ctx, path)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil:
		return r.addCertificate(ctx, name, c, evidence)
	case errors.As(err, new(certify.Rejection)):
		r.addFault(name, err)
	default:
		r.addUnreadable(name, err)
	}
	return nil
}

// addUnreadable tells a damaged certificate, which is a fault, from a file that never was one.
func (r *reader) addUnreadable(name string, err error) {
	switch sniff(r.path(name)) {
	case aCertificate:
		r.addFault(name, err)
	case aStump:
		r.addFault(name, claim.Inputf("the certificate is empty or cut short; copy or save it again"))
	case anotherFile:
		if filepath.Ext(name) != ".html" { // so that an earlier report does not change the next
			r.page.Others = append(r.page.Others, shown(name))
		}
	}
}

// addFault leaves the folder's own path out of the reason, since the page may be published.
func (r *reader) addFault(name string, err error) {
	const longestReason = 500
	reason := strings.TrimPrefix(err.Error(), r.path(name)+": ")
	reason = strings.ReplaceAll(reason, r.root+string(filepath.Separator), "")
	r.page.Faults = append(r.page.Faults, Fault{shown(name), picture.Shorten(reason, longestReason), err})
}

// shown is a file's name as the page prints it.
func shown(name string) string {
	const longestName = 300
	return picture.Shorten(filepath.ToSlash(name), longestName)
}
