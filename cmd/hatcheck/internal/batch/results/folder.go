// Package results keeps certificates in folders, so that work adds up.
//
// A [Folder] has one certificate for each question, named after it, and no other state:
// files may be copied in or deleted at any time. [Sources] finds, among any certificates,
// those that bear on a question. [Resume] verifies them, and gives the [Work] that searches
// on from there and saves each improvement. Tables, sweeps and --from all work this way.
// [Grids] sets questions out in rows and columns, for tables and for the report.
package results

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/atomicfile"
	"hatcheck/cmd/hatcheck/internal/filelock"
)

// A Folder is an open folder of results.
type Folder struct {
	Path string
	// Questions are those that its certificates answer, each once.
	Questions []claim.Question
	// Faults say which of its files cannot be read.
	Faults []error

	// homes gives the file of each question that has one directly in the folder, and taken
	// holds the names of those files.
	homes map[Key]string
	taken map[string]bool
}

// Open lists the certificates in a folder and below it, and adds them to the sources.
func Open(ctx context.Context, path string, sources *Sources) (_ *Folder, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return nil, claim.Inputf("%s is not a folder; give the one that holds the certificates", path)
	}
	f := &Folder{Path: filepath.Clean(path), homes: map[Key]string{}, taken: map[string]bool{}}
	seen := map[Key]bool{}
	f.Faults, err = Walk(ctx, f.Path, func(file File) {
		if isCaseOfSweep(file) {
			return
		}
		sources.Add(file)
		key, name := KeyOf(file.Question), filepath.Base(file.Path)
		if !seen[key] {
			seen[key], f.Questions = true, append(f.Questions, file.Question)
		}
		if filepath.Dir(file.Path) != f.Path {
			return
		}
		f.taken[name] = true
		if f.homes[key] == "" || name == Name(file.Question) {
			f.homes[key] = file.Path
		}
	})
	return f, err
}

// isCaseOfSweep reports whether a file may be one case of a split question, which means
// nothing by itself.
func isCaseOfSweep(file File) bool {
	_, isModel := file.Question.(claim.Model)
	return isModel && filepath.Base(filepath.Dir(filepath.Dir(file.Path))) == "units"
}

// Create is Open for a folder that is about to be written, and need not exist yet.
func Create(ctx context.Context, path string, sources *Sources) (*Folder, error) {
	if err := atomicfile.MakeFolder(path); err != nil {
		return nil, err
	}
	// Another runner may be writing a draft now, but it would not pause for this long.
	const abandoned = 10 * time.Minute
	RemoveDrafts(path, abandoned)
	return Open(ctx, path, sources)
}

// RemoveDrafts frees the room that the half-written results of killed runners take.
func RemoveDrafts(folder string, untouchedFor time.Duration) {
	entries, _ := os.ReadDir(folder) // a draft that stays does no harm
	for _, entry := range entries {
		if isDraft, _ := filepath.Match(".hatcheck-*.tmp", entry.Name()); !isDraft {
			continue
		}
		if info, err := entry.Info(); err == nil && (untouchedFor == 0 || time.Since(info.ModTime()) > untouchedFor) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// Home is the file that keeps a question's result: the one that it has already, whatever
// that is called, or else one named after it.
func (f *Folder) Home(q claim.Question) string {
	if path := f.homes[KeyOf(q)]; path != "" {
		return path
	}
	name := Name(q)
	if f.taken[name] { // by another question
		name = hashedName(q)
	}
	return filepath.Join(f.Path, name)
}

// Lock keeps other runners off a question, or gives filelock.ErrHeld.
func (f *Folder) Lock(q claim.Question) (release func(), err error) {
	return filelock.Take(filepath.Join(f.Path, "."+Name(q)+".lock"))
}

const (
	extension = ".json.gz"
	// longestName keeps a listing of the folder readable.
	longestName = 64
)

// notInName matches what a shell or a file system would trip over, and the dashes of a flag.
var notInName = regexp.MustCompile(`(?: --|[^A-Za-z0-9,^-])+`)

// Name is the name of a question's file: dominate-9-1.json.gz, cover-3^2x2^5-1-times-2.json.gz.
// Where the command does not state the whole question, or is long, it ends in a hash.
func Name(q claim.Question) string {
	name := plainName(q)
	// A command describes in brackets what a file states: "model (8 variables, 3 rows)".
	if len(name) > longestName || strings.Contains(q.String(), "(") {
		return hashedName(q)
	}
	return name + extension
}

func plainName(q claim.Question) string {
	return strings.TrimRight(notInName.ReplaceAllString(q.String(), "-"), "-")
}

func hashedName(q claim.Question) string {
	const hashBytes = 6
	key := KeyOf(q)
	return fmt.Sprintf("%.*s-%x%s", longestName-2*hashBytes, plainName(q), key[:hashBytes], extension)
}
