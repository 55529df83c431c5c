package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hatcheck/cmd/hatcheck/internal/format/certfile"
)

const root = "../.."

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(root, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

// Each command of the README succeeds, and begins with the line that stands under it, if any.
func TestREADMECommands(t *testing.T) {
	commands := regexp.MustCompile(`(?m)^go run \./cmd/hatcheck ([^#\n]*)|^\$ hatcheck (.*)\n(.*)`).FindAllStringSubmatch(readText(t, root+"/README.md"), -1)
	if len(commands) < 5 {
		t.Fatalf("found only %d commands", len(commands))
	}
	folder := t.TempDir()
	for _, match := range commands {
		cmd := exec.CommandContext(t.Context(), "hatcheck", strings.Fields(match[1]+match[2])...)
		cmd.Dir = folder
		if out, err := cmd.CombinedOutput(); err != nil || !strings.HasPrefix(string(out), match[3]) {
			t.Errorf("%v: %v\n%s\nwant %s", cmd.Args, err, out, match[3])
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, page := range append(glob(t, "docs/*.md"), root+"/README.md") {
		for _, match := range link.FindAllStringSubmatch(readText(t, page), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			_, err := os.Stat(target)
			found := err == nil && anchor == ""
			if err == nil && !found {
				for _, title := range heading.FindAllStringSubmatch(readText(t, target), -1) {
					found = found || anchor == strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")
				}
			}
			if !found {
				t.Errorf("%s: the link %s leads nowhere", page, match[0])
			}
		}
	}
}

func TestPublishedResultsVerify(t *testing.T) {
	for _, path := range glob(t, "results/*.json*") {
		if _, _, err := certfile.Verify(t.Context(), path); err != nil {
			t.Error(err)
		}
	}
}
