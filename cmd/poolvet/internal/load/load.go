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
	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// A Config says which packages to load.
type Config struct {
	Dir      string
	Patterns []string
	Tags     string
	Tests    bool
	Env      []string // added to the go command's environment

	Cache *cache.Cache // nil for none

	NoOverlay bool           // disregard the one in GOFLAGS
	Overlay   source.Overlay // set by [Open]

	mayMatchNothing bool // the patterns are not the user's
	known           *knownEnv

	// Progress, if set, is told how many packages are done. Calls are concurrent.
	Progress func(done, total int)
}

// An Analysis is run over the packages. Its functions are called concurrently.
type Analysis[T any] struct {
	RoleOf func(origin driver.Origin, sources func() [][]byte) driver.Role

	// Check is called after it has returned for the package's imports. What it
	// returns must not keep the package alive.
	Check func(*Package) (T, *driver.Facts)

	// Key stands for all that Check depends on besides its argument. A cache keeps the exported fields of a T.
	Key string

	// Attach gives a result, new or cached, what it needs of [Package.Sources], which are too large to cache with it.
	Attach func(result *T, sources map[string][]byte)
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

	needCgo  []string // the IDs of the dependencies whose faked C may be the cause of a failure
	doubtful bool     // it might have been different without the cache
}

// Run loads and analyses the packages. A broken package is a [Failure], not an error.
func Run[T any](cfg Config, analysis Analysis[T]) (*Program[T], error) {
	listed, err := list(cfg)
	if err != nil {
		return nil, err
	}
	program, err := runListed(cfg, listed, analysis)
	if err == nil && program.doubtful {
		cfg.Cache = nil
		return runListed(cfg, listed, analysis)
	}
	return program, err
}

func runListed[T any](cfg Config, listed *listing, analysis Analysis[T]) (*Program[T], error) {
	// Running cgo on a dependency compiles its C, which can take minutes, so
	// that is done only when the user's code turns out to need its C types.
	program, err := run(cfg, listed, analysis, nil)
	if err == nil && len(program.needCgo) > 0 {
		program, err = run(cfg, listed, analysis, program.needCgo)
	}
	return program, err
}

func run[T any](cfg Config, listed *listing, analysis Analysis[T], withCgo []string) (*Program[T], error) {
	g := newGraph(cfg, listed)
	nodes, err := g.plan(analysis.RoleOf, withCgo)
	if err != nil {
		return nil, err
	}

	c := &checker{fset: token.NewFileSet(), sizes: types.SizesFor("gc", listed.env.GOARCH), cores: make(chan struct{}, runtime.GOMAXPROCS(0))}
	if g.memory != nil {
		g.memory.lookUp(nodes, cache.NewHash(analysis.Key, listed.env.GOARCH, listed.env.GOVERSION).Flag(cfg.Tests).Sum())
	}
	results := make([]*T, len(nodes))
	inDependencyOrder(nodes, cfg.Progress, func(i int, n *node) {
		var result T
		switch {
		case n.unwanted:
			c.postpone(n)
		case n.entry != nil && n.redeem(&result):
			analysis.Attach(&result, n.sources())
			results[i] = &result
			c.postpone(n)
		default:
			demand(n.needs)
			c.onCore(func() {
				if pkg := c.check(n); pkg != nil {
					pkg.Tests = cfg.Tests
					results[i] = analysis.run(n, pkg)
				}
			})
		}
	})

	program := &Program[T]{GoVersion: listed.env.GOVERSION, doubtful: g.memory != nil && g.memory.isInDoubt(nodes)}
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
			program.needCgo = append(program.needCgo, n.ID)
		}
	}
	return program, nil
}

// run analyses a package, and gives its node the facts.
func (a Analysis[T]) run(n *node, pkg *Package) *T {
	var result T
	if n.memory == nil {
		result, n.facts = a.Check(pkg)
	} else {
		watch := driver.StartWatch(&pkg.Unit)
		result, n.facts = a.Check(pkg)
		n.record(watch, result)
	}
	a.Attach(&result, pkg.Sources)
	return &result
}

// inDependencyOrder visits each node after those it needs, all at once, and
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
		finished atomic.Int64
		wg       sync.WaitGroup
	)
	for i, n := range nodes {
		wg.Go(func() {
			for _, dep := range n.needs {
				<-dep.done
			}
			visit(i, n)
			close(n.done)

			if n.declare == nil { // or else it may yet want their types
				n.releaseNeeds()
			}
			n.release()
			if progress != nil {
				progress(int(finished.Add(1)), len(nodes))
			}
		})
	}
	wg.Wait()
}
