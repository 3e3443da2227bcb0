package load

import (
	"bytes"
	"errors"
	"go/build"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// places are files and folders that the go command reads to list a build. They need not exist.
type places struct{ Files, Folders []string }

func (p places) with(more places) places {
	union := func(x, y []string) []string {
		all := slices.Concat(x, y)
		slices.Sort(all)
		return slices.Compact(all)
	}
	return places{union(p.Files, more.Files), union(p.Folders, more.Folders)}
}

// A layout is what can be told of a build's places without listing it.
type layout struct {
	places
	trees   []string // the folders that the patterns search
	modules []Module // the main ones, and those that a folder replaces
}

// layoutOf reports false if the listing may depend on something that is not watched.
func layoutOf(cfg Config, env goEnv) (_ *layout, ok bool) {
	if usesDriver() || strings.Contains(env.GOFLAGS, "overlay") || strings.Contains(env.GOFLAGS, "modfile") {
		return nil, false
	}
	l := new(layout)
	for _, pattern := range cfg.Patterns {
		dir, isTree := strings.CutSuffix(pattern, "/...")
		if !build.IsLocalImport(dir) || strings.Contains(dir, "...") || strings.HasSuffix(dir, ".go") {
			return nil, false
		}
		if dir = source.Abs(cfg.Dir, dir); isTree {
			l.trees = append(l.trees, dir)
		}
		l.addFolder(dir, filepath.VolumeName(dir)+string(filepath.Separator))
	}
	switch {
	case len(cfg.Patterns) == 0:
		return nil, false
	case env.GOWORK != "" && env.GOWORK != "off":
		return l, l.addWorkspace(env.GOWORK) == nil
	case env.GOMOD != "" && env.GOMOD != os.DevNull:
		return l, l.addMainModule(filepath.Dir(env.GOMOD)) == nil
	}
	return nil, false
}

// usesDriver reports whether go/packages may ask another program than the go command.
func usesDriver() bool {
	if name := os.Getenv("GOPACKAGESDRIVER"); name != "" {
		return name != "off"
	}
	_, err := exec.LookPath("gopackagesdriver")
	return err == nil
}

// addFolder also watches for a go.mod that would cut the folder off from the root.
func (p *places) addFolder(dir, root string) {
	p.Folders = append(p.Folders, dir)
	for ; len(dir) > len(root); dir = filepath.Dir(dir) {
		p.Files = append(p.Files, filepath.Join(dir, "go.mod"))
	}
}

func (l *layout) addWorkspace(name string) error {
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	work, err := modfile.ParseWork(name, text, nil)
	if err != nil {
		return err
	}
	dir := filepath.Dir(name)
	l.addRoot(dir, work.Replace, name, name+".sum")
	for _, use := range work.Use {
		err = errors.Join(err, l.addMainModule(source.Abs(dir, use.Path)))
	}
	return err
}

func (l *layout) addMainModule(dir string) error {
	name := filepath.Join(dir, "go.mod")
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(name, text, nil)
	if err != nil {
		return err
	}
	l.modules = append(l.modules, Module{dir, modfile.ModulePath(text)})
	l.addRoot(dir, file.Replace, name, filepath.Join(dir, "go.sum"))
	return nil
}

// addRoot adds what a main module and a workspace both have.
func (l *layout) addRoot(dir string, replacements []*modfile.Replace, files ...string) {
	vendor := filepath.Join(dir, "vendor") // reading it tells whether it is there
	l.Files = append(append(l.Files, files...), vendor, filepath.Join(vendor, "modules.txt"))
	for _, r := range replacements {
		if r.New.Version == "" {
			m := Module{source.Abs(dir, r.New.Path), r.Old.Path}
			l.modules, l.Files = append(l.modules, m), append(l.Files, filepath.Join(m.Dir, "go.mod"))
		}
	}
}

// placesOf returns the folder of each package that is not installed, and those in
// which a second package of its path would make the import ambiguous.
func (l *layout) placesOf(listed *listing) (found places) {
	for p := range packages.Postorder(listed.roots) {
		if listed.stamps[p.ID] == "" && p.Dir != "" {
			found.Folders = append(found.Folders, p.Dir)
		}
		for _, m := range l.modules {
			if rest, ok := strings.CutPrefix(p.PkgPath+"/", m.Path+"/"); ok {
				found.addFolder(filepath.Join(m.Dir, rest), m.Dir)
			}
		}
	}
	return found
}

// plus returns the layout's places as they are now, and the others.
func (l *layout) plus(others places) places {
	for _, tree := range l.trees {
		others = others.with(l.search(tree))
	}
	return others.with(l.places)
}

// observe returns a digest of what the go command would read in the places. One that
// holds nothing for it adds nothing, so watching one more such place leaves the digest alone.
func (p places) observe() cache.Digest {
	h := cache.NewHash()
	add := func(names []string, digests []cache.Digest) {
		for i, d := range digests {
			if d != "" {
				h.Text(names[i]).Digest(d)
			}
		}
	}
	add(p.Files, mapOnEveryCore(p.Files, observeFile))
	add(p.Folders, mapOnEveryCore(p.Folders, observeFolder))
	return h.Sum()
}

// indexDelay is the age at which the go command takes a file's size and time to stand for its imports.
const indexDelay = 2 * time.Second

// mayFoolIndex reports whether a Go file may have been edited unnoticed by the go command.
func (p places) mayFoolIndex() bool {
	return slices.ContainsFunc(p.Folders, func(dir string) bool {
		entries, _ := os.ReadDir(dir) // a folder that cannot be read is not indexed
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
			return filepath.Ext(e.Name()) == ".go" && cache.Backdated(filepath.Join(dir, e.Name())) >= indexDelay
		})
	})
}

// search returns the folders that a pattern may match in the tree, and the go.mod files at which it ends.
func (l *layout) search(dir string) (found places) {
	for pending := []string{dir}; len(pending) > 0; {
		next := pending[0]
		pending = pending[1:]
		entries, _ := os.ReadDir(next) // observeFolder meets the error too
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" && e.Type().IsRegular() }) {
			found.Files = append(found.Files, filepath.Join(next, "go.mod"))
			if !slices.ContainsFunc(l.modules, func(m Module) bool { return strings.HasPrefix(m.Dir, next) }) && next != dir {
				continue
			}
		}
		found.Folders = append(found.Folders, next)
		for _, e := range entries {
			if e.IsDir() && (!IsSkipped(e.Name()) || e.Name() == "vendor") {
				pending = append(pending, filepath.Join(next, e.Name()))
			}
		}
	}
	return found
}

func observeFile(name string) cache.Digest {
	text, err := os.ReadFile(name)
	if err != nil {
		return observeError(err)
	}
	return cache.NewHash().Bytes(text).Sum()
}

func observeError(err error) cache.Digest {
	if errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return cache.NewHash(err.Error()).Sum()
}

// listedExtensions are those of the files that the go command sorts into a package, and of go.mod.
var listedExtensions = strings.Fields(".go .mod .c .cc .cpp .cxx .m .h .hh .hpp .hxx .f .F .for .f90 .s .S .sx .swig .swigcxx .syso")

func observeFolder(dir string) cache.Digest {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return observeError(err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return IsSkipped(e.Name()) || !slices.Contains(listedExtensions, filepath.Ext(e.Name()))
	})
	if len(entries) == 0 {
		return ""
	}
	h := cache.NewHash()
	for _, e := range entries {
		text, err := os.ReadFile(filepath.Join(dir, e.Name()))
		if filepath.Ext(e.Name()) == ".go" {
			text = listedPart(text)
		}
		h.Text(e.Name()).Flag(err == nil).Bytes(text)
	}
	return h.Sum()
}

// listedPart returns as much of a Go file as decides its package and imports.
func listedPart(src []byte) []byte {
	head := parseHead(src)
	if head.broken {
		return src
	}
	restOfLine, _, _ := bytes.Cut(src[head.end:], []byte("\n")) // which may hold an import comment
	return src[:head.end+len(restOfLine)]
}
