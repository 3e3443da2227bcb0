package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestGenerate(t *testing.T) {
	const lines = 3456
	for graph, wantImports := range map[shape]string{
		deep: "[generated.test/p2 log net/http]",
		wide: "[generated.test/p0 generated.test/p1 generated.test/p2 log net/http]",
	} {
		t.Run(graph.String(), func(t *testing.T) {
			dir := t.TempDir()
			if err := generate(dir, graph, lines); err != nil {
				t.Fatal(err)
			}
			if _, err := goCommand(dir, nil, "list", "-export", "./..."); err != nil {
				t.Error("it does not compile:", err)
			}
			if got, err := goCommand(dir, nil, "list", "-f", "{{.Imports}}"); got != wantImports {
				t.Errorf("main imports %s (error: %v), want %s", got, err, wantImports)
			}
			names, _ := filepath.Glob(filepath.Join(dir, "*", "*.go"))
			got := 0
			for _, name := range append(names, filepath.Join(dir, "main.go")) {
				text, err := os.ReadFile(name)
				if err != nil {
					t.Fatal(err)
				}
				got += countLines(text)
			}
			if got != lines {
				t.Errorf("it has %d lines, want %d", got, lines)
			}
			if generate(dir, graph, lines) == nil {
				t.Error("it wrote over a directory that was not empty")
			}
		})
	}
}

func TestGenerateHandlers(t *testing.T) {
	dir := t.TempDir()
	if err := generate(dir, handlers, 1000); err != nil {
		t.Fatal(err)
	}
	if _, err := goCommand(dir, nil, "list", "-export", "./..."); err != nil {
		t.Error("it does not compile:", err)
	}
}
