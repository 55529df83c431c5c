package quote

import (
	"os/exec"
	"testing"
)

func TestAShellReadsEachNameBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no POSIX shell")
	}
	for _, name := range []string{
		"a/b.json", "it's  $HOME `id`;*.json", "Erdős.json", "\u212Aelvin", "9.41\u202FPM 100%s\\n'.json", "\u00A01", "\xff\t", "a\n\n",
	} {
		got, err := exec.Command("sh", "-c", "printf %s "+ShellPath(name)).Output()
		if err != nil || string(got) != name {
			t.Errorf("%s is read as %q, not as %q: %v", ShellPath(name), got, name, err)
		}
	}
}
