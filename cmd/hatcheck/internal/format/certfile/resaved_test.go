package certfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"hatcheck/claim"
)

const (
	version      = `"hatcheck": 1`
	questionText = `"question": {"model":{"vars":1,"rows":[{"terms":[{"c":2,"x":1}],"bound":1}],"sense":1,"cost":[{"c":1,"x":1}]}}`
	claims       = `"answer": "optimal", "lower": 1, "upper": 1`
	witnessText  = `"witness": {"assignment":[true]}`
	proofText    = `"proof": ["2 sum 1 1 / 2", "3 assume 1 x1 >= 1", "4 sum 1 0 1 2", "qed 4"]`
)

func object(fields ...string) string { return "{" + strings.Join(fields, ",\n") + "}\n" }

func verifyText(t *testing.T, text string) error {
	path := filepath.Join(t.TempDir(), "c.json")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	_, _, err := Verify(t.Context(), path)
	return err
}

// sortedKeys saves a certificate again as package json does, which also escapes each >.
func sortedKeys(t testing.TB, text string) string {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	sorted, err := json.MarshalIndent(fields, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	return string(sorted)
}

func TestCertificatesThatWereSavedAgain(t *testing.T) {
	written := object(version, questionText, claims, witnessText, proofText)
	sorted := sortedKeys(t, written)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sorted) // the text is valid
	for name, text := range map[string]string{
		"as written": written, "sorted": sorted, "with a mark": "\ufeff" + written, "UTF-16": wide,
		"escaped slash": strings.ReplaceAll(written, "/", `\/`),
		"proof first":   object(proofText, witnessText, claims, questionText, version),
		"witness last":  object(version, questionText, claims, proofText, witnessText),
	} {
		if err := verifyText(t, text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestMendingHidesNoFault(t *testing.T) {
	sorted := sortedKeys(t, object(version, questionText, claims, witnessText, proofText))
	faults := []string{
		object(proofText, proofText, witnessText, claims, questionText, version),
		object(proofText, witnessText, claims, questionText, questionText, version),
		object(proofText, witnessText, claims, questionText, version, `"remark": 1`),
		object(proofText+" 7", witnessText, claims, questionText, version),
		object(proofText, witnessText, claims, questionText),
		object(proofText),
		"text " + sorted,
		sorted + "{}",
	}
	for length := 0; length < len(sorted); length += 7 {
		faults = append(faults, sorted[:length])
	}
	for _, text := range faults {
		if err := verifyText(t, text); !errors.As(err, new(claim.InputError)) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

// An endlessProof counts how much of it has been read.
type endlessProof struct{ read int }

func (p *endlessProof) Read(buffer []byte) (int, error) {
	const step = `"delete 1",`
	for i := range buffer {
		buffer[i] = step[(p.read+i)%len(step)]
	}
	p.read += len(buffer)
	return len(buffer), nil
}

func TestAProofAsWrittenIsStreamed(t *testing.T) {
	const plenty = 1 << 24
	proof := new(endlessProof)
	head := strings.TrimSuffix(object(version, questionText, claims, witnessText, `"proof": [`), "}\n")
	_, release, err := asWritten(io.MultiReader(strings.NewReader(head), io.LimitReader(proof, plenty)))
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if proof.read == plenty {
		t.Error("the whole proof was read before its first step was asked for")
	}
}

// FuzzMend demands that a certificate which needs no mending is read as it would be without.
func FuzzMend(f *testing.F) {
	written := object(version, questionText, claims, witnessText, proofText)
	f.Add(written)
	f.Add(sortedKeys(f, written))
	f.Add(object(version, questionText, claims, witnessText))
	rewrite := func(r io.Reader) (string, error) {
		c, err := claim.Read(r)
		var text bytes.Buffer
		if err == nil {
			err = claim.Write(&text, c)
		}
		return text.String(), err
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got string
		mended, release, err := asWritten(strings.NewReader(text))
		if err == nil {
			defer release()
			got, err = rewrite(mended)
		}
		if want, fault := rewrite(strings.NewReader(text)); fault == nil && (err != nil || got != want) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	})
}
