package load

import (
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
)

// A savedListing is what the go command once listed. Asking again takes longer than all the rest of a cached run.
type savedListing struct {
	Packages []savedPackage // each after its imports
	Roots    []int

	Watched  places       // besides those that the configuration gives
	Observed cache.Digest // of all the places; empty if the packages are not known to be from that state of them
}

type savedPackage struct {
	ID, Name, PkgPath, Dir, ForTest string
	GoFiles, IgnoredFiles           []string
	Module                          *savedModule
	ImportPaths                     []string
	Imports                         []int
	Stamp                           cache.Digest
}

type savedModule struct{ Path, Version, Dir, GoVersion string }

// recall fills in the roots and the stamps. It asks the go command unless all that it would read is as it was.
func (l *listing) recall(cfg Config) (err error) {
	layout, ok := layoutOf(cfg, l.env)
	if !ok {
		if l.roots, err = cfg.listRoots(); len(cfg.Overlay) == 0 {
			l.stampInstalled()
		}
		return err
	}
	key := cache.NewHash("listing", cfg.Dir, cfg.Tags, fmt.Sprintf("%q", l.env)).Text(cfg.Patterns...).Flag(cfg.Tests).Flag(cfg.mayMatchNothing).Sum()
	var saved savedListing
	if !cfg.Cache.Get(key, &saved) {
		saved = savedListing{}
	}
	watched := layout.plus(saved.Watched)
	before := watched.observe()
	if before == saved.Observed && l.restore(saved) {
		return nil
	}

	if watched.mayFoolIndex() { // and a stale answer would be kept after the go command had noticed
		cfg = cfg.with("GODEBUG=" + l.env.GODEBUG + ",goindex=0")
	}
	if l.roots, err = cfg.listRoots(); err != nil {
		return err
	}
	l.stampInstalled()
	fresh, complete := l.save()
	fresh.Watched = saved.Watched.with(layout.placesOf(l))
	// The go command read the files at some time between the two looks.
	if complete && layout.plus(fresh.Watched).observe() == before {
		fresh.Observed = before
	} else {
		fresh.Packages, fresh.Roots = nil, nil
	}
	cfg.Cache.Put(key, fresh)
	return nil
}

// save reports false if a package has an error, which a download or a passing fault could be the cause of.
func (l *listing) save() (saved savedListing, complete bool) {
	index := map[*packages.Package]int{}
	for p := range packages.Postorder(l.roots) {
		s := savedPackage{
			ID: p.ID, Name: p.Name, PkgPath: p.PkgPath, Dir: p.Dir, ForTest: p.ForTest, GoFiles: p.GoFiles, IgnoredFiles: p.IgnoredFiles,
			ImportPaths: slices.Sorted(maps.Keys(p.Imports)), Stamp: l.stamps[p.ID],
		}
		if len(p.Errors) > 0 {
			return saved, false
		}
		if m := p.Module; m != nil {
			s.Module = &savedModule{m.Path, m.Version, m.Dir, m.GoVersion}
		}
		for _, path := range s.ImportPaths {
			s.Imports = append(s.Imports, index[p.Imports[path]])
		}
		index[p], saved.Packages = len(saved.Packages), append(saved.Packages, s)
	}
	for _, p := range l.roots {
		saved.Roots = append(saved.Roots, index[p])
	}
	return saved, true
}

// restore reports false if an installed package has changed or gone.
func (l *listing) restore(saved savedListing) bool {
	all := make([]*packages.Package, len(saved.Packages))
	for i, s := range saved.Packages {
		all[i] = &packages.Package{
			ID: s.ID, Name: s.Name, PkgPath: s.PkgPath, Dir: s.Dir, ForTest: s.ForTest, GoFiles: s.GoFiles, IgnoredFiles: s.IgnoredFiles,
			Imports: make(map[string]*packages.Package, len(s.Imports)),
		}
		if m := s.Module; m != nil {
			all[i].Module = &packages.Module{Path: m.Path, Version: m.Version, Dir: m.Dir, GoVersion: m.GoVersion}
		}
		for j, path := range s.ImportPaths {
			all[i].Imports[path] = all[s.Imports[j]]
		}
	}
	for _, i := range saved.Roots {
		l.roots = append(l.roots, all[i])
	}
	l.stampInstalled()
	return !slices.ContainsFunc(saved.Packages, func(s savedPackage) bool { return s.Stamp != l.stamps[s.ID] })
}

// isInstalled reports whether the package lies in GOROOT or the module cache. Those files
// are most of a program and are not meant to change, so their stamps stand for their content.
func (l *listing) isInstalled(p *packages.Package) bool {
	liesIn := func(root string) bool { return strings.HasPrefix(p.Dir, root+string(filepath.Separator)) }
	switch {
	case p.Module == nil:
		return liesIn(filepath.Join(l.env.GOROOT, "src"))
	case p.Module.Version == "" || l.env.GOMODCACHE == "":
		return false
	}
	return liesIn(filepath.Clean(l.env.GOMODCACHE))
}

func (l *listing) stampInstalled() {
	isRoot := map[*packages.Package]bool{}
	for _, p := range l.roots {
		isRoot[p] = true
	}
	installed := slices.DeleteFunc(slices.Collect(packages.Postorder(l.roots)), func(p *packages.Package) bool { return isRoot[p] || !l.isInstalled(p) })
	l.stamps = make(map[string]cache.Digest, len(installed))
	for i, stamp := range mapOnEveryCore(installed, stampOf) {
		l.stamps[installed[i].ID] = stamp
	}
}

func stampOf(p *packages.Package) cache.Digest {
	h := cache.NewHash().Stamp(p.Dir)
	for _, name := range p.GoFiles {
		h.Stamp(name)
	}
	return h.Sum()
}

func mapOnEveryCore[In, Out any](items []In, f func(In) Out) []Out {
	results := make([]Out, len(items))
	var wg sync.WaitGroup
	for core, cores := 0, runtime.GOMAXPROCS(0); core < cores; core++ {
		wg.Go(func() {
			for i := core; i < len(items); i += cores {
				results[i] = f(items[i])
			}
		})
	}
	wg.Wait()
	return results
}
