package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
)

func TestSavedPerfectPairs(t *testing.T) {
	for file, want := range map[string]claim.Perfect{"perfect-27-5.json": {N: 27, K: 5}, "perfect-57-7.json.gz": {N: 57, K: 7}} {
		c, evidence, err := certfile.Verify(t.Context(), root+"/results/"+file)
		if err != nil || c.Question != want || c.Answer != claim.Yes || evidence != claim.ByWitness {
			t.Errorf("%s: %v, %v", file, evidence, err)
		}
	}
}

func TestTheTiledSetMakes247Perfect(t *testing.T) {
	for _, from := range []string{"results/partition-26-9-23.json.gz", "results"} {
		out := filepath.Join(t.TempDir(), "247.json")
		if text, err := exec.Command("hatcheck", "perfect", "247", "9", "--from", filepath.Join(root, from), "--out", out).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		c, evidence, err := certfile.Verify(t.Context(), out)
		if err != nil || c.Answer != claim.Yes || evidence != claim.ByTheorem {
			t.Fatalf("from %s: %v, by %s", from, err, evidence)
		}
	}
}
