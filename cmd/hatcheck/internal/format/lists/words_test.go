package lists

import "testing"

func TestPlainWordSeesEveryStrayByte(t *testing.T) {
	for _, line := range []string{"01101001101", "0,1,1,0,1,0,0,1,1,0,1"} {
		for i := range line {
			for c := range 256 {
				text := []byte(line)
				text[i] = byte(c)
				if _, ok := plainWord(text, 11); ok != (text[i] == line[i] || text[i]^line[i] == 1 && line[i] != ',') {
					t.Fatalf("%q: %v", text, ok)
				}
			}
		}
	}
}
