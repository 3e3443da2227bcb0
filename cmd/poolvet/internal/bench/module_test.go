package main

import (
	"errors"
	"path/filepath"
	"testing"
)

func TestPrepare(t *testing.T) {
	original := t.TempDir()
	if err := writeAll(original, map[string][]byte{
		"go.mod":      []byte("module m\n"),
		"main.go":     []byte("package main\n\nimport _ \"m/a\"\n\nfunc main() {}\n"),
		"a/a.go":      []byte("package a\n\nimport _ \"m/b\"\n\nfunc A() {}\n"),
		"b/b.go":      []byte("package b\n\nfunc B() {}\n\nfunc Longer() int { return 1 }\n"),
		"b/b_test.go": []byte("package b\n"),
	}); err != nil {
		t.Fatal(err)
	}
	m, err := (&bench{work: t.TempDir()}).prepare(original)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(m.editCore(), m.extendCore()); err != nil {
		t.Fatal(err)
	}
	if _, err := goCommand(m.dir, nil, "list", "-export", "./..."); err != nil {
		t.Error("it does not compile:", err)
	}
	if got, err := output(m.dir, nil, "git", "diff", "--numstat"); got != "4\t1\tb/b.go\n2\t1\tmain.go" {
		t.Errorf("the edits are %q (error: %v)", got, err)
	}
	if tests, _ := filepath.Glob(filepath.Join(m.dir, "*", "*_test.go")); len(tests) > 0 {
		t.Error("it kept", tests)
	}
}
