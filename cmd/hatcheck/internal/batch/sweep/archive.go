package sweep

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"hatcheck/cmd/hatcheck/internal/atomicfile"
)

// maxArchive bounds what one unit of a family may unpack to.
const maxArchive = 1 << 30

// shortCertificate is the size up to which compression gains nothing.
const shortCertificate = 512

// An archive holds the certificates of a unit with many cases, by file name.
type archive map[string][]byte

func (u unit) archivePath() string { return filepath.Join(u.dir, "results.zip") }

// readArchive gives nil if there is no file. With an error it gives what could be read.
func readArchive(path string) (a archive, fault error) {
	packed, err := zip.OpenReader(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return archive{}, fmt.Errorf("%s: %w", path, err)
	}
	defer packed.Close() //nolint:errcheck // it was only read
	a, room := archive{}, uint64(maxArchive)
	for _, entry := range packed.File {
		if entry.UncompressedSize64 > room {
			return a, fmt.Errorf("%s: it unpacks to more than the limit of %d MiB", path, maxArchive>>20)
		}
		room -= entry.UncompressedSize64
		if text, err := readEntry(entry); err != nil {
			fault = fmt.Errorf("%s: %.40s: %w", path, entry.Name, err)
		} else {
			a[entry.Name] = text
		}
	}
	return a, fault
}

func readEntry(entry *zip.File) ([]byte, error) {
	file, err := entry.Open()
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(file)
	return text, errors.Join(err, file.Close())
}

// save writes the same bytes for the same certificates.
func (a archive) save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		packed := zip.NewWriter(w)
		for _, name := range slices.Sorted(maps.Keys(a)) {
			header := &zip.FileHeader{Name: name}
			if len(a[name]) > shortCertificate {
				header.Method = zip.Deflate
			}
			entry, err := packed.CreateHeader(header)
			if err != nil {
				return err
			}
			if _, err := entry.Write(a[name]); err != nil {
				return err
			}
		}
		return packed.Close()
	})
}
