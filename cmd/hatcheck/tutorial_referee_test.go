//go:build referee

package main

import (
	"path/filepath"
	"testing"
)

// This needs the program that "make referee" builds.
func TestTutorialWithTheReferee(t *testing.T) {
	referee, err := filepath.Abs(root + "/hatcheck-referee")
	if err != nil {
		t.Fatal(err)
	}
	followTutorial(t, referee)
}
