// Package load type-checks a program from source and hands each package that
// matters to the analysis. It never asks for export data, which would compile
// everything: most dependencies are reduced to an outline of their declarations.
package load

import (
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// A Config says which packages to load.
type Config struct {
	Dir      string
	Patterns []string
	Tags     string
	Tests    bool
	Env      []string // added to the go command's environment

	NoOverlay bool           // disregard the one in GOFLAGS
	Overlay   source.Overlay // set by [Open]

	mayMatchNothing bool // the patterns are not the user's

	// Progress, if set, is told how many packages are done. Calls are concurrent.
	Progress func(done, total int)
}

// An Analysis is run over the packages. Both functions are called concurrently.
type Analysis[T any] struct {
	RoleOf func(origin driver.Origin, sources func() [][]byte) driver.Role

	// Check is called after it has returned for the package's imports. What it
	// returns must not keep the package alive.
	Check func(*Package) (T, *driver.Facts)
}

// A Package is type-checked in full.
type Package struct {
	driver.Unit
	Path, Dir string
	Sources   map[string][]byte // by file name; cgo's output is left out
}

// A Failure is code that could not be analysed.
type Failure struct {
	Package  string
	Dir      string         // of the package; empty if a whole module failed
	Position token.Position // empty only outside a module
	Cause    string
}

// A Program is the outcome of a run.
type Program[T any] struct {
	Results  []T      // in an order that does not vary
	Targets  []string // import paths, sorted
	Modules  []string // the directories of the targets' modules
	Failures []Failure

	GoVersion string // of the go command
}

// Run loads and analyses the packages. A broken package is a [Failure], not an error.
func Run[T any](cfg Config, analysis Analysis[T]) (*Program[T], error) {
	listed, err := list(cfg)
	if err != nil {
		return nil, err
	}
	// Running cgo on a dependency compiles its C, which can take minutes, so
	// that is done only when the user's code turns out to need its C types.
	program, needCgo, err := run(cfg, listed, analysis, nil)
	if len(needCgo) > 0 {
		program, _, err = run(cfg, listed, analysis, needCgo)
	}
	return program, err
}

// run also returns the IDs of the dependencies whose faked C may be the cause of a failure.
func run[T any](cfg Config, listed *listing, analysis Analysis[T], withCgo []string) (_ *Program[T], needCgo []string, _ error) {
	g := newGraph(cfg, listed.roots)
	nodes, err := g.plan(analysis.RoleOf, withCgo)
	if err != nil {
		return nil, nil, err
	}

	c := &checker{fset: token.NewFileSet(), sizes: types.SizesFor("gc", listed.env.GOARCH)}
	results := make([]*T, len(nodes))
	inDependencyOrder(nodes, cfg.Progress, func(i int, n *node) {
		if pkg := c.check(n); pkg != nil {
			pkg.Tests = cfg.Tests
			result, facts := analysis.Check(pkg)
			results[i], n.facts = &result, facts
		}
	})

	program := &Program[T]{GoVersion: listed.env.GOVERSION}
	var failed []*node
	for i, n := range nodes {
		if results[i] != nil {
			program.Results = append(program.Results, *results[i])
		}
		if n.target {
			program.Targets = append(program.Targets, n.PkgPath)
			if module := n.moduleDir(); !slices.Contains(program.Modules, module) {
				program.Modules = append(program.Modules, module)
			}
		}
		// A package and its test variant fail alike.
		if n.failure != nil && !slices.Contains(program.Failures, *n.failure) {
			program.Failures = append(program.Failures, *n.failure)
			failed = append(failed, n)
		}
	}
	for i, f := range program.Failures {
		if !f.Position.IsValid() {
			program.Failures[i].Position = cfg.goModPosition()
		}
	}
	slices.Sort(program.Targets)
	for _, n := range walk(failed, func(n *node) map[string]*node { return n.needs }) {
		if n.fakesC {
			needCgo = append(needCgo, n.ID)
		}
	}
	return program, needCgo, nil
}

// inDependencyOrder visits each node after those it needs, on every core, and
// lets go of a node's types and facts once its last importer has been visited.
func inDependencyOrder(nodes []*node, progress func(done, total int), visit func(int, *node)) {
	for _, n := range nodes {
		n.done = make(chan struct{})
		n.users.Add(1)
		for _, dep := range n.needs {
			dep.users.Add(1)
		}
	}
	var (
		cores    = make(chan struct{}, runtime.GOMAXPROCS(0))
		finished atomic.Int64
		wg       sync.WaitGroup
	)
	for i, n := range nodes {
		wg.Go(func() {
			for _, dep := range n.needs {
				<-dep.done
			}
			cores <- struct{}{}
			visit(i, n)
			<-cores
			close(n.done)

			n.release()
			for _, dep := range n.needs {
				dep.release()
			}
			if progress != nil {
				progress(int(finished.Add(1)), len(nodes))
			}
		})
	}
	wg.Wait()
}
