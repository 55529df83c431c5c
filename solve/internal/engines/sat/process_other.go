//go:build !linux

package sat

import "os/exec"

// runBound runs a program, which is killed when its context ends.
func runBound(program *exec.Cmd) error { return program.Run() }
