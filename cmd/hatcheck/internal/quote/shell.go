package quote

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var plainWord = regexp.MustCompile(`^[A-Za-z0-9./_-]+$`)

// ShellPath writes a file's name for a POSIX shell, so that a pasted command opens that file
// and runs nothing else.
func ShellPath(name string) string {
	name = filepath.ToSlash(name)
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	if plainWord.MatchString(name) {
		return name
	}
	if !strings.ContainsFunc(name, lostInCopying) {
		return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	}
	// The shell drops the line ends that close a substitution, so they follow it in quotes.
	body := strings.TrimRight(name, "\n")
	word := `"$(printf '` + octalEscapes(body) + `')"`
	if lineEnds := name[len(body):]; lineEnds != "" {
		word += "'" + lineEnds + "'"
	}
	return word
}

// lostInCopying holds for what a browser or a terminal may drop or replace, such as a no-break space.
func lostInCopying(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }

// octalEscapes writes a format for printf that prints the text.
func octalEscapes(text string) string {
	var format strings.Builder
	for _, b := range []byte(text) {
		if b == ' ' || plainWord.Match([]byte{b}) {
			format.WriteByte(b)
		} else {
			fmt.Fprintf(&format, `\%03o`, b)
		}
	}
	return format.String()
}
