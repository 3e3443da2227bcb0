package main

import (
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
)

// caches is a directory that holds everything one tool remembers.
type caches string

func (c caches) build() string { return filepath.Join(string(c), "go") }
func (c caches) temp() string  { return filepath.Join(string(c), "tmp") }

func (c caches) env() []string {
	return []string{
		"GOCACHE=" + c.build(),
		"GOCACHEPROG=",
		"GOTMPDIR=" + c.temp(),
		"POOLVET_CACHE=" + filepath.Join(string(c), "poolvet"),
		"STATICCHECK_CACHE=" + filepath.Join(string(c), "staticcheck"),
		"GOLANGCI_LINT_CACHE=" + filepath.Join(string(c), "golangci"),
	}
}

func (b *bench) compileCache() string { return b.path("compiled") }

// compile brings the module into the compile cache, which no analysis ever writes to.
// Standalone poolvet uses only the go command's index there, so for it alone that is all that is made.
func (b *bench) compile(dir string, tools []tool) error {
	args := []string{"list", "-deps", "-f", "{{/**/}}"}
	if slices.ContainsFunc(tools, func(t tool) bool { return t.underVet || t.program != poolvetProgram }) {
		log.Print("compiling ", dir)
		args = append(args, "-export", "-compiled")
	}
	_, err := goCommand(dir, []string{"GOCACHE=" + b.compileCache(), "GOCACHEPROG="}, append(args, "./...")...)
	return err
}

// reset empties the caches. As go vet keeps its results among the compiler's, a build cache
// that is warm only for compiling is made anew, from hard links to the compile cache.
func (b *bench) reset(c caches, compiled bool) error {
	if err := os.RemoveAll(string(c)); err != nil {
		return err
	}
	if err := os.MkdirAll(c.temp(), 0o777); err != nil || !compiled {
		return err
	}
	return fs.WalkDir(os.DirFS(b.compileCache()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.Mkdir(filepath.Join(c.build(), name), 0o777)
		}
		return os.Link(filepath.Join(b.compileCache(), name), filepath.Join(c.build(), name))
	})
}

// factBytes adds up the files of facts that "go vet -work" left behind.
func (c caches) factBytes() (total int64, err error) {
	names, err := filepath.Glob(filepath.Join(c.temp(), "*", "*", "vet.out"))
	for _, name := range names {
		info, err := os.Stat(name)
		if err != nil {
			return 0, err
		}
		total += info.Size()
	}
	return total, err
}
