package flagnames

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTranslate(t *testing.T) {
	got := Translate("give either CountOptions.UpToSymmetry or Options.NoSymmetry; Options.Solver local")
	if want := "give either --up-to-symmetry or --no-symmetry; --solver local"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The library's errors and notes name no flag, and each option that they name has one here.
func TestTheLibrarySpeaksOfOptions(t *testing.T) {
	flag, option := regexp.MustCompile(`--[a-z]`), regexp.MustCompile(`\b[A-Z][a-z]\w*\.[A-Z]\w*`)
	messages := 0
	for _, folder := range []string{"claim", "certify", "encode", "solve"} {
		eachMessage(t, filepath.Join("../../../..", folder), func(text string, at token.Position) {
			messages++
			if flag.MatchString(text) {
				t.Errorf("%s names a flag; name the option in Go, and list it in this package", at)
			}
			if name := option.FindString(Translate(text)); name != "" {
				t.Errorf("%s names %s, which has no flag in this package", at, name)
			}
		})
	}
	if messages < 100 {
		t.Errorf("only %d messages were found", messages)
	}
}

// eachMessage visits the string literals that are passed to a maker of errors or notes.
func eachMessage(t *testing.T, folder string, visit func(text string, at token.Position)) {
	maker, files := regexp.MustCompile(`(Inputf|Limitf|Errorf|reject|between|\.note\w*)$`), token.NewFileSet()
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			call, isCall := node.(*ast.CallExpr)
			if !isCall || !maker.MatchString(types.ExprString(call.Fun)) {
				continue
			}
			for _, argument := range call.Args {
				if literal, ok := argument.(*ast.BasicLit); ok {
					visit(literal.Value, files.Position(literal.Pos()))
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
