package check

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// Excluded holds the paths that are read for their wiring, but not reported on.
type Excluded struct {
	dirs     []string // two spellings of the directory that the patterns start from
	patterns []string
}

// Exclude returns the files and folders that match the patterns, which are relative to dir.
func Exclude(dir string, patterns []string) (Excluded, error) {
	e := Excluded{dirs: []string{dir, source.Resolved(dir)}}
	for _, given := range patterns {
		pattern := path.Clean(strings.TrimSuffix(filepath.ToSlash(given), "/..."))
		switch {
		case given == "":
			return e, errors.New("-exclude needs a path")
		case filepath.IsAbs(given):
			return e, fmt.Errorf("-exclude=%s: the path must be relative to the directory that is checked", given)
		case pattern == ".":
			return e, fmt.Errorf("-exclude=%s would leave out everything", given)
		case !doublestar.ValidatePattern(pattern):
			return e, fmt.Errorf("-exclude=%s: %w", given, doublestar.ErrBadPattern)
		}
		e.patterns = append(e.patterns, pattern, pattern+"/**")
	}
	return e, nil
}

// Has reports whether the file or folder, or a folder that holds it, is excluded.
func (e Excluded) Has(name string) bool {
	for _, dir := range e.dirs {
		rel, err := filepath.Rel(dir, name)
		if err != nil || rel == "." {
			continue
		}
		for _, pattern := range e.patterns {
			// ** would also match the way out of the directory, and then the names of the folders above it.
			if filepath.IsLocal(rel) != strings.HasPrefix(pattern, "../") && doublestar.MatchUnvalidated(pattern, filepath.ToSlash(rel)) {
				return true
			}
		}
	}
	return false
}

// dropFrom keeps a failure in an excluded file of a package that is checked, since it spoils all of that.
func (e Excluded) dropFrom(r *Report) {
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return e.Has(f.Start.Filename) })
	r.Failures = slices.DeleteFunc(r.Failures, func(f load.Failure) bool { return e.Has(f.Dir) })
	r.LeftOut = slices.DeleteFunc(r.LeftOut, func(m load.Module) bool { return e.Has(m.Dir) })
}
