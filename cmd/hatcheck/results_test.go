package main

import (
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
