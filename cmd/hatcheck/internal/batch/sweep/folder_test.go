package sweep

import (
	"os"
	"path/filepath"
	"testing"

	"hatcheck/claim"
)

func TestAManifestWithNullForAnEmptyListResumes(t *testing.T) {
	const released = `{"hatcheck-sweep":1,"title":"model norows.cnf --split 2","units":2,"split":"cases","cuts":[{"terms":[{"c":1,"x":1}],"bound":1}],"questions":[{"model":{"vars":3,"rows":null}}]}`
	path := t.TempDir()
	if err := os.WriteFile(filepath.Join(path, manifestName), []byte(released), 0o666); err != nil {
		t.Fatal(err)
	}
	for vars, same := range map[int]bool{3: true, 4: false} {
		_, err := Create(t.Context(), path, Request{Questions: []claim.Question{claim.Model{Vars: vars}}, Split: 2})
		if (err == nil) != same {
			t.Errorf("a model of %d variables: %v", vars, err)
		}
	}
}
