package load

import (
	"cmp"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/packages"
)

// A Module is a directory with a go.mod file.
type Module struct{ Dir, Path string }

// IsOneOf reports whether the module is in one of the directories, however they are spelled.
func (m Module) IsOneOf(dirs []string) bool {
	info, err := os.Stat(m.Dir)
	return err == nil && slices.ContainsFunc(dirs, func(dir string) bool {
		other, err := os.Stat(dir)
		return err == nil && os.SameFile(info, other)
	})
}

// IsSkipped reports whether a search for packages leaves out the folder of this name.
func IsSkipped(name string) bool {
	return name == "testdata" || name == "vendor" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}

// Modules returns the modules in and below root. An error means that there may be more.
func (s *Session) Modules(root string) (modules []Module, err error) {
	root += string(filepath.Separator) // so that it may be a symbolic link
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, cause error) error {
		switch {
		case cause != nil:
			err = cause // and the rest is still searched
		case entry.IsDir() && path != root && (IsSkipped(entry.Name()) || path == filepath.Clean(s.env.GOMODCACHE)):
			return fs.SkipDir
		case !entry.IsDir() && entry.Name() == "go.mod":
			text, readErr := os.ReadFile(path)
			// One that names no module only fences its folder off. The go command will say what is wrong with a broken one.
			if file, parseErr := modfile.Parse(path, text, nil); readErr != nil || parseErr != nil || file.Module != nil {
				modules = append(modules, Module{filepath.Dir(path), modfile.ModulePath(text)})
			}
		}
		return nil
	})
	return modules, err
}

// moduleOf returns the directory of the module that holds dir, or "".
func moduleOf(dir string) string {
	for {
		if info, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil && !info.IsDir() {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// Builds returns the configurations that load the patterns, or if there are none,
// every package below the directory, in the modules that are not excluded. It is a failure if a folder cannot be searched.
func (s *Session) Builds(excluded func(dir string) bool) (_ []Config, failures []Failure) {
	if len(s.Patterns) > 0 {
		return []Config{s.Config}, nil
	}
	modules, err := s.Modules(s.Dir)
	if err != nil {
		failures = append(failures, Failure{Package: s.Dir, Position: s.goModPosition(), Cause: "looking for modules: " + err.Error()})
	}
	var dirs []string
	if moduleOf(s.Dir) != "" && moduleOf(s.Dir) != s.Dir {
		dirs = append(dirs, s.Dir)
	}
	for _, m := range modules {
		dirs = append(dirs, m.Dir)
	}
	if gopathMode := s.env.GOMOD == ""; gopathMode || len(dirs) == 0 {
		cfg := s.Config
		cfg.Patterns = []string{"./..."}
		return []Config{cfg}, failures
	}
	return s.BuildsOf(slices.DeleteFunc(dirs, excluded), "/..."), failures
}

// BuildsOf returns a configuration for each workspace or module that has any of
// the directories. Their patterns are those directories, each with the suffix.
func (s *Session) BuildsOf(dirs []string, suffix string) (builds []Config) {
	byModule, byWorkspace, members := map[string]int{}, map[string]int{}, map[string][]string{}
	place := func(dir, module string) int {
		cfg := s.Config
		cfg.Dir, cfg.Patterns, cfg.mayMatchNothing = dir, nil, true
		// Errors are left to the build, which will meet them again.
		work := s.env.GOWORK
		if dir != s.Dir {
			env, _ := cfg.goEnv()
			work = env.GOWORK
		}
		if work != "" && work != "off" {
			if _, listed := members[work]; !listed {
				members[work], _ = cfg.mainModules()
			}
			if members[work] != nil && !(Module{Dir: module}).IsOneOf(members[work]) {
				cfg = cfg.with("GOWORK=off")
			} else if i, ok := byWorkspace[work]; ok {
				return i
			} else {
				byWorkspace[work] = len(builds)
			}
		}
		builds = append(builds, cfg)
		return len(builds) - 1
	}
	for _, dir := range dirs {
		module := moduleOf(dir)
		if _, ok := byModule[module]; !ok {
			byModule[module] = place(dir, module)
		}
		cfg := &builds[byModule[module]]
		cfg.Patterns = append(cfg.Patterns, cfg.pattern(dir)+suffix)
	}
	return builds
}

// pattern is relative, so that the names of the folders above cannot be taken for syntax.
func (cfg Config) pattern(dir string) string {
	switch rel, err := filepath.Rel(cfg.Dir, dir); {
	case err != nil:
		return dir
	case rel == ".":
		return rel
	default:
		return "./" + filepath.ToSlash(rel)
	}
}

// mainModules returns the directory of the module, or those of the workspace.
func (cfg Config) mainModules() ([]string, error) {
	out, _, err := cfg.goCommand("list", "-m", "-f={{.Dir}}")
	if err != nil {
		return nil, err
	}
	return strings.FieldsFunc(out, func(r rune) bool { return r == '\n' }), nil
}

// Whole returns the configuration for every package of the module or workspace.
// It spells out the go command's pattern "work", which Go 1.24 lacks.
func (cfg Config) Whole() (Config, error) {
	dirs, err := cfg.mainModules()
	cfg.Patterns, cfg.mayMatchNothing = nil, true
	for _, dir := range dirs {
		cfg.Patterns = append(cfg.Patterns, cfg.pattern(dir)+"/...")
	}
	return cfg, err
}

// IsCoveredBy reports whether targets, as [Run] returned them, include every
// package of the module or workspace.
func (cfg Config) IsCoveredBy(targets []string) (bool, error) {
	if moduleOf(cfg.Dir) == "" {
		if env, err := cfg.goEnv(); err != nil || env.GOWORK == "" || env.GOWORK == "off" {
			return false, err
		}
	}
	whole, err := cfg.Whole()
	if err != nil {
		return false, err
	}
	whole.Tests = false
	all, err := whole.names()
	if err != nil {
		return false, err
	}
	for _, p := range all {
		if _, found := slices.BinarySearch(targets, p.PkgPath); !found {
			return false, nil
		}
	}
	return true, nil
}

// names returns the packages with their paths, and perhaps more.
func (cfg Config) names() ([]*packages.Package, error) {
	if cfg.Cache == nil {
		return cfg.query(packages.NeedName, cfg.Patterns...)
	}
	listed, err := list(cfg) // which costs more once, and is then cached
	if err != nil {
		return nil, err
	}
	return listed.roots, nil
}

// Failure returns the failure of a whole build.
func (cfg Config) Failure(cause error) Failure {
	at := cfg.goModPosition()
	text, _ := os.ReadFile(at.Filename) // that it cannot be read may be the cause
	return Failure{Package: cmp.Or(modfile.ModulePath(text), "the module"), Position: at, Cause: cause.Error()}
}

func (cfg Config) goModPosition() token.Position {
	if module := moduleOf(cfg.Dir); module != "" {
		return startOf(filepath.Join(module, "go.mod"))
	}
	return token.Position{}
}
