package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A verified is what verify says of one certificate. A bound is empty if there is none.
type verified struct {
	Question, Answer, Evidence string
	Lower, Upper               json.Number
}

// A story is a researcher's work on one folder of results.
type story struct {
	*testing.T
	folder string
}

func (s story) run(args ...string) string {
	s.Helper()
	var complaint strings.Builder
	cmd := exec.CommandContext(s.Context(), "hatcheck", args...)
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		s.Fatalf("hatcheck %s: %v\n%s", args, err, &complaint)
	}
	return string(output)
}

func (s story) table(words string, more ...string) string {
	s.Helper()
	return s.run(append(strings.Fields("table "+words+" --jobs 1"), append(more, "--dir", s.folder)...)...)
}

// verify checks the whole folder, and gives its results by question.
func (s story) verify() map[string]verified {
	s.Helper()
	files, _ := filepath.Glob(filepath.Join(s.folder, "*.json.gz"))
	found := map[string]verified{}
	for line := range strings.Lines(s.run(append([]string{"verify", "--json"}, files...)...)) {
		var v verified
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			s.Fatal(err)
		}
		found[v.Question] = v
	}
	return found
}

// killOnceSaved starts a table that cannot finish, and kills it as soon as it has saved this file.
func (s story) killOnceSaved(words, name string) {
	cmd := exec.CommandContext(s.Context(), "hatcheck", append(strings.Fields("table "+words+" --jobs 1"), "--dir", s.folder)...)
	if err := cmd.Start(); err != nil {
		s.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case err := <-ended:
			s.Fatal("the table ended by itself:", err)
		case <-time.After(5 * time.Millisecond):
		}
		if _, err := os.Stat(filepath.Join(s.folder, name)); err == nil {
			break
		}
	}
	if err := cmd.Process.Kill(); err != nil {
		s.Fatal(err)
	}
	<-ended
}

func (s story) wantNoWeaker(before, after map[string]verified) {
	s.Helper()
	number := func(bound json.Number, missing int64) int64 {
		if value, err := bound.Int64(); err == nil {
			return value
		}
		return missing
	}
	const noUpper = 1 << 20
	for q, old := range before {
		now := after[q]
		if number(now.Lower, 0) < number(old.Lower, 0) || number(now.Upper, noUpper) > number(old.Upper, noUpper) {
			s.Errorf("%v has become %v", old, now)
		}
	}
}

// hammingCode lists the words of length n whose last seven places form a word of the Hamming code.
func hammingCode(n int) string {
	var list strings.Builder
	for word := range uint(1) << n {
		syndrome := 0
		for rest := word % 128; rest != 0; rest &= rest - 1 {
			syndrome ^= 1 + bits.TrailingZeros(rest)
		}
		if syndrome == 0 {
			fmt.Fprintf(&list, "%0*b\n", n, word)
		}
	}
	return list.String()
}

func TestATableGrowsAndEveryViewAgreesWithVerify(t *testing.T) {
	s := story{t, filepath.Join(t.TempDir(), "codes")}
	s.table("cover 3..5 1 --budget 200ms")
	first := s.verify()

	s.killOnceSaved("cover 3..9 1 --budget 1h", "cover-9-1.json.gz")
	killed := s.verify()
	s.wantNoWeaker(first, killed)

	// This run is wider, but far weaker: it has no constructions, and no time.
	const weak = "cover 3..11 1 --solver bnb --timeout 1ns"
	s.table(weak)
	widened := s.verify()
	s.wantNoWeaker(killed, widened)
	if widened["cover 11 1"].Upper != "" {
		t.Fatal("the weak run found a code")
	}

	code := filepath.Join(t.TempDir(), "code.txt")
	if err := os.WriteFile(code, []byte(hammingCode(11)), 0o600); err != nil {
		t.Fatal(err)
	}
	s.table(weak, "--from", code)
	results := s.verify()
	s.wantNoWeaker(widened, results)
	if results["cover 11 1"].Upper != "256" || results["cover 9 1"].Answer != "unknown" {
		t.Fatalf("got %v", results)
	}

	records, err := csv.NewReader(strings.NewReader(s.table("--no-search --format csv"))).ReadAll()
	if err != nil || len(records) != 1+len(results) {
		t.Fatalf("the CSV has %d lines for %d certificates: %v", len(records), len(results), err)
	}
	for _, r := range records[1:] {
		if got := (verified{r[0], r[1], r[2], json.Number(r[3]), json.Number(r[4])}); got != results[r[0]] {
			t.Errorf("the CSV has %v, and verify says %v", got, results[r[0]])
		}
	}
	latex, page := s.table("--no-search --format latex"), s.run("report", s.folder, "--out", "-")
	for q, v := range results {
		inLaTeX, onPage := "$"+v.Lower+"$--$"+v.Upper, v.Lower+"–"+v.Upper
		switch v.Lower {
		case v.Upper:
			inLaTeX, onPage = "$"+v.Lower, v.Lower
		case "":
			inLaTeX, onPage = `$\le `+v.Upper, "?–"+v.Upper
		}
		row := fmt.Sprintf("\n$%s$ & %s", strings.Fields(q)[1], inLaTeX)
		if !strings.Contains(latex, row+"$") && !strings.Contains(latex, row+"^") {
			t.Errorf("the LaTeX lacks %q:\n%s", row, latex)
		}
		if cell := fmt.Sprintf(`title="%s"><b>%s</b>`, q, onPage); !strings.Contains(page, cell) {
			t.Errorf("the page lacks %s", cell)
		}
	}
}
