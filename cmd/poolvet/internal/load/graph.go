package load

import (
	"cmp"
	"go/types"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// A node is one package on its way through the loader.
type node struct {
	*packages.Package
	imports map[string]*node // by the path as written
	target  bool
	overlay source.Overlay

	// Set by the plan.
	role     driver.Role
	files    []file
	compiled bool             // files are cgo's output
	outlined bool             // files are outlines
	needs    map[string]*node // the imports that must be checked first
	broken   error            // why its files cannot be had

	// Set by the checker, before done is closed.
	done    chan struct{}
	types   *types.Package
	facts   *driver.Facts
	failure *Failure
	flaw    error // why some of the types that it declares or imports may be invalid
	fakesC  bool  // it is a dependency whose C types are unknown, since cgo has not run on it

	users atomic.Int32

	reuse // only with a cache
}

type file struct {
	name string
	text []byte
}

// analysed reports whether the package's bodies are read.
func (n *node) analysed() bool { return n.target || n.role != driver.Opaque }

// required reports whether the run is incomplete without the package's bodies.
func (n *node) required() bool { return n.target || n.role == driver.Own }

func (n *node) moduleDir() string {
	switch {
	case n.Module != nil:
		return n.Module.Dir
	case n.Dir != "": // a list of files
		return moduleOf(n.Dir)
	}
	return ""
}

func (n *node) release() {
	if n.users.Add(-1) == 0 {
		n.types, n.facts, n.files = nil, nil, nil
		if n.declare != nil {
			n.releaseNeeds()
		}
	}
}

func (n *node) releaseNeeds() {
	for _, dep := range n.needs {
		dep.release()
	}
}

// read loads the package's files, once.
func (n *node) read() []file {
	if n.files == nil {
		n.readFiles(n.GoFiles)
		if n.stamp != "" && n.stamp != stampOf(n.Package) {
			n.memory.unsteady.Store(true)
		}
	}
	return n.files
}

func (n *node) readFiles(names []string) {
	n.files = make([]file, 0, len(names))
	for _, name := range names {
		text, err := n.overlay.ReadFile(name)
		if err != nil {
			n.broken = err
			continue
		}
		n.files = append(n.files, file{name, text})
	}
}

type graph struct {
	cfg     Config
	byID    map[string]*node
	targets []*node
	stamps  map[string]cache.Digest
	memory  *memory // nil without a cache
}

func newGraph(cfg Config, listed *listing) *graph {
	g := &graph{cfg: cfg, byID: map[string]*node{}}
	if cfg.Cache != nil {
		g.stamps, g.memory = listed.stamps, openMemory(cfg.Cache, listed)
	}
	for _, p := range listed.roots {
		n := g.add(p)
		n.target = true
		g.targets = append(g.targets, n)
	}
	return g
}

func (g *graph) add(p *packages.Package) *node {
	n := g.byID[p.ID]
	if n == nil {
		n = &node{Package: p, overlay: g.cfg.Overlay, imports: make(map[string]*node, len(p.Imports))}
		n.stamp, n.memory = g.stamps[p.ID], g.memory
		g.byID[p.ID] = n
		for path, dep := range p.Imports {
			n.imports[path] = g.add(dep)
		}
	}
	return n
}

type roleFunc = func(origin driver.Origin, sources func() [][]byte) driver.Role

// plan decides how much of each package is read, and returns those that are
// needed at all, by ID.
func (g *graph) plan(roleOf roleFunc, withCgo []string) ([]*node, error) {
	// Facts reach direct importers only, so a package that no analysed one
	// imports stays opaque, whatever it holds.
	classified := walk(g.targets, func(n *node) map[string]*node {
		if n.memory != nil {
			n.recallRole(roleOf)
		} else {
			n.classify(roleOf)
		}
		if !n.analysed() {
			return nil
		}
		return n.imports
	})

	cgo := slices.DeleteFunc(classified, func(n *node) bool { return !n.required() || !n.usesCgo() })
	for _, id := range withCgo {
		cgo = append(cgo, g.byID[id])
	}
	if err := g.runCgo(cgo); err != nil {
		return nil, err
	}

	return walk(g.targets, func(n *node) map[string]*node {
		if n.memory != nil {
			n.recallOutline()
		}
		switch {
		case n.analysed():
			n.needs = n.imports
		case n.memory != nil:
			n.needs = n.shown
		default:
			n.needs = n.reduceToOutline(prune)
		}
		return n.needs
	}), nil
}

func (n *node) origin() driver.Origin {
	module := cmp.Or(n.Module, &packages.Module{})
	return driver.Origin{Path: n.PkgPath, Dirs: []string{n.Dir}, Module: module.Path, Version: module.Version}
}

func (n *node) classify(roleOf roleFunc) {
	n.role = roleOf(n.origin(), func() [][]byte {
		var texts [][]byte
		for _, f := range n.read() {
			if !strings.HasSuffix(f.name, "_test.go") {
				texts = append(texts, f.text)
			}
		}
		return texts
	})
	if !n.required() && n.role == driver.Library && n.usesCgo() {
		n.role = driver.Opaque // not worth compiling its C
	}
}

// walk visits the roots, and then the nodes that visit returns, each once and
// on every core. It returns them all, by ID.
func walk(roots []*node, visit func(*node) map[string]*node) []*node {
	var (
		cores = make(chan struct{}, runtime.GOMAXPROCS(0))
		wg    sync.WaitGroup
		mu    sync.Mutex
		seen  = map[*node]bool{}
		start func(*node)
	)
	start = func(n *node) {
		mu.Lock()
		defer mu.Unlock()
		if seen[n] {
			return
		}
		seen[n] = true
		wg.Go(func() {
			cores <- struct{}{}
			next := visit(n)
			<-cores
			for _, dep := range next {
				start(dep)
			}
		})
	}
	for _, n := range roots {
		start(n)
	}
	wg.Wait()
	return slices.SortedFunc(maps.Keys(seen), func(a, b *node) int { return cmp.Compare(a.ID, b.ID) })
}
