package report

import (
	"bufio"
	"compress/gzip"
	"io"
	"os"
	"strings"
)

// A fileKind is what a file was meant to be, when it cannot be read as a certificate.
type fileKind int

const (
	anotherFile fileKind = iota
	// aCertificate has a certificate's version field, or cannot be opened to see.
	aCertificate
	// aStump ends before that field does, as after a full disk or a copy that was broken off.
	aStump
)

const (
	versionField = `"hatcheck":`
	// sniffedBytes reaches the version field even where a tool has sorted it behind a short answer.
	sniffedBytes = 512
)

// sniff judges a file by its first bytes and, if it has none, by its name.
func sniff(path string) fileKind {
	head, err := readHead(path)
	if err != nil {
		return aCertificate
	}
	// A crash can leave a file of zeros, and an editor a byte order mark.
	head = strings.Trim(head, "\x00\uFEFF")
	head = strings.Join(strings.Fields(head), "")
	namedAsOne := strings.HasSuffix(path, ".json") || strings.HasSuffix(path, ".json.gz")
	switch {
	case strings.HasPrefix(head, "{") && strings.Contains(head, versionField):
		return aCertificate
	case head == "" && namedAsOne, head != "" && strings.HasPrefix("{"+versionField, head):
		return aStump
	}
	return anotherFile
}

// readHead gives a file's first bytes, unpacked as far as they can be.
func readHead(path string) (string, error) {
	const gzipMagic = "\x1f\x8b"
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	buffered := bufio.NewReader(file)
	var text io.Reader = buffered
	magic, _ := buffered.Peek(len(gzipMagic)) // a shorter file gives what it has
	if strings.HasPrefix(gzipMagic, string(magic)) {
		if text, err = gzip.NewReader(buffered); err != nil {
			return "", nil // it ends within its header, so it has no text
		}
	}
	head, _ := io.ReadAll(io.LimitReader(text, sniffedBytes)) // what precedes the damage is what is wanted
	return string(head), nil
}
