package load

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// NamedFiles returns the absolute names of the Go files that are given in place of patterns.
// Files outside any module have no package but the one that the go command makes of them.
func (cfg Config) NamedFiles() (files []string, err error) {
	var patterns []string
	for _, arg := range cfg.Patterns {
		name := source.Abs(cfg.Dir, arg)
		// An import path may end in .go too.
		if info, err := os.Stat(name); err == nil && !info.IsDir() && strings.HasSuffix(name, ".go") && moduleOf(filepath.Dir(name)) != "" {
			files = append(files, name)
		} else {
			patterns = append(patterns, arg)
		}
	}
	if len(files) > 0 && len(patterns) > 0 {
		return nil, fmt.Errorf("%s is not a Go file of a module; name either files or packages", patterns[0])
	}
	return files, nil
}

// BuildsOfFiles returns the configurations that load the packages of the files,
// and a failure for each file that its package leaves out.
func (s *Session) BuildsOfFiles(files []string) (builds []Config, unbuilt []Failure) {
	ignored := map[string]bool{}
	for _, build := range s.BuildsOf(dirsOf(files), "") {
		build.Tests = false
		listed, _ := build.query(packages.NeedFiles, build.Patterns...) // the build will meet an error again, and say why
		for _, p := range listed {
			for _, name := range p.IgnoredFiles {
				ignored[source.Resolved(name)] = true
			}
		}
	}
	built := slices.DeleteFunc(slices.Clone(files), func(name string) bool {
		var cause string
		switch base := filepath.Base(name); {
		case ignored[source.Resolved(name)]:
			cause = "build constraints exclude it; set GOOS, GOARCH or -tags to check it"
		case IsSkipped(base):
			cause = "the go command ignores a file whose name starts with " + base[:1]
		default:
			return false
		}
		unbuilt = append(unbuilt, Failure{Package: filepath.Base(name), Dir: filepath.Dir(name), Position: startOf(name), Cause: cause})
		return true
	})
	return s.BuildsOf(dirsOf(built), ""), unbuilt
}

func dirsOf(files []string) (dirs []string) {
	for _, name := range files {
		dirs = append(dirs, filepath.Dir(name))
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}
