package quote

import (
	"encoding/json"
	"testing"
)

func TestControlCodesAreEscaped(t *testing.T) {
	for text, want := range map[string]string{
		"Erdős\t≤ 東京 \uFFFD": "Erdős\t≤ 東京 \uFFFD",
		"\r\x1b[2Kvalid":     `\u000d\u001b[2Kvalid`,
		"two\nlines\u2028":   `two\u000alines\u2028`,
		"\x7f\u009b\u202e":   `\u007f\u009b\u202e`,
		"stray \x9b":         `stray \x9b`,
	} {
		if got := Line(text); got != want {
			t.Errorf("%q becomes %q, not %q", text, got, want)
		}
	}
}

func TestJSONKeepsItsMeaning(t *testing.T) {
	const name = "a\\\u009b\x7f\u202e\x1b\n"
	encoded, err := json.Marshal(name)
	if err != nil {
		t.Fatal(err)
	}
	var decoded string
	if err := json.Unmarshal([]byte(Lines(string(encoded)+"\n")), &decoded); err != nil || decoded != name {
		t.Errorf("got %q: %v", decoded, err)
	}
}
