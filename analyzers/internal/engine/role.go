package engine

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
	"github.com/poolvet/poolvet/analyzers/internal/summary"
)

// A Role says how much of a package poolvet reads.
type Role int

const (
	Opaque  Role = iota // only its declarations matter
	Library             // a dependency that may hold a pool: summarised, never reported on
	Own                 // the user's code
)

// An Origin is what a host knows of where a package comes from.
type Origin struct {
	Path string
	Dirs []string // of its files, some of which may be cgo's output in a cache

	// Module is empty in the standard library, in GOPATH mode, and under a host that knows no modules.
	Module  string
	Version string // empty in the user's modules
}

// RoleOf classifies a package. The content of its non-test Go files is asked
// for only when it decides the answer.
func RoleOf(o Origin, sources func() [][]byte) Role {
	path := knowledge.Unvendored(o.Path)
	inTables := knowledge.Describes(path) || knowledge.IsPartOfLibrary(path)
	switch {
	case isStandardModule(o.Module), o.Module == "" && (inTables || o.liesIn(goroot)):
		return Opaque
	case o.Version == "" && (o.Module != "" || !o.liesIn(vendorFolder) && !o.liesIn(moduleCache)):
		return Own
	case !inTables && matters(sources()):
		return Library
	}
	return Opaque
}

// matters reports whether a dependency offers a pool, or declares a framework's entry points.
func matters(sources [][]byte) bool {
	return knowledge.OffersPool(sources) || slices.ContainsFunc(sources, func(src []byte) bool {
		return bytes.Contains(src, []byte(summary.HandlerComment)) || bytes.Contains(src, []byte(summary.ConsumerComment))
	})
}

func isStandardModule(path string) bool { return path == "std" || path == "cmd" }

// A tree reports whether it holds the package of this path in the slash-separated dir.
type tree func(dir, pkgPath string) bool

func (o Origin) liesIn(holds tree) bool {
	return slices.ContainsFunc(o.Dirs, func(dir string) bool { return holds(filepath.ToSlash(dir), o.Path) })
}

// goroot asks the tree itself: the host's Go need not be the one on the PATH,
// and a path without a dot may be the user's.
func goroot(dir, pkgPath string) bool {
	root, ok := strings.CutSuffix(dir, "/"+pkgPath)
	if !ok {
		return false
	}
	text, err := os.ReadFile(root + "/go.mod")
	return err == nil && isStandardModule(modfile.ModulePath(text))
}

func vendorFolder(dir, pkgPath string) bool {
	return strings.HasSuffix("/"+dir, "/vendor/"+knowledge.Unvendored(pkgPath))
}

var versionedFolder = regexp.MustCompile(`^(.*)@v[^/]*(.*)$`)

// moduleCache knows the layout CACHE/MODULE@VERSION/PACKAGE, with CACHE/cache/download beside it.
func moduleCache(dir, pkgPath string) bool {
	m := versionedFolder.FindStringSubmatch(dir)
	if m == nil {
		return false
	}
	escaped, err := module.EscapePath(strings.TrimSuffix(pkgPath, m[2]))
	cache, ok := strings.CutSuffix(m[1], "/"+escaped)
	if err != nil || !ok {
		return false
	}
	_, err = os.Stat(cache + "/cache/download")
	return err == nil
}
