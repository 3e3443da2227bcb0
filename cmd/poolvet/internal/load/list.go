package load

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
)

// metadata is what the go command can tell without compiling or running cgo.
const metadata = packages.NeedName | packages.NeedFiles | packages.NeedImports |
	packages.NeedDeps | packages.NeedModule | packages.NeedForTest

type listing struct {
	roots []*packages.Package
	env   goEnv

	stamps map[string]cache.Digest // of the installed packages, by ID; only with a cache
}

func list(cfg Config) (*listing, error) {
	env, err := cfg.goEnv()
	if err != nil {
		return nil, err
	}
	listed := &listing{env: env}
	if cfg.Cache != nil {
		return listed, listed.recall(cfg)
	}
	listed.roots, err = cfg.listRoots()
	return listed, err
}

func (cfg Config) listRoots() ([]*packages.Package, error) {
	var g errgroup.Group
	g.Go(cfg.checkEachPatternMatches)
	roots, err := cfg.query(metadata, cfg.Patterns...)
	if sideErr := g.Wait(); err == nil {
		err = sideErr
	}
	if err != nil {
		return nil, err
	}
	if len(roots) == 0 && !cfg.mayMatchNothing {
		return nil, fmt.Errorf("%q matched no packages", strings.Join(cfg.Patterns, " "))
	}
	return withoutRepeats(roots), nil
}

// withoutRepeats drops each package that is also listed with its tests, and the
// generated main packages of tests.
func withoutRepeats(roots []*packages.Package) []*packages.Package {
	repeats := map[string]bool{}
	for _, p := range roots {
		if p.ForTest != "" {
			repeats[p.ForTest+".test"] = true
			repeats[p.PkgPath] = true
		}
	}
	return slices.DeleteFunc(roots, func(p *packages.Package) bool { return repeats[p.ID] })
}

func (cfg Config) query(mode packages.LoadMode, patterns ...string) ([]*packages.Package, error) {
	pkgs, err := packages.Load(&packages.Config{
		Mode: mode, Dir: cfg.Dir, Env: append(os.Environ(), cfg.Env...), Tests: cfg.Tests, BuildFlags: cfg.buildFlags(),
	}, patterns...)
	if err != nil {
		// The go command's own words follow go/packages' account of the exit status.
		if _, said, found := strings.Cut(err.Error(), "stderr: "); found && said != "" {
			return nil, errors.New(strings.TrimSpace(said))
		}
	}
	return pkgs, err
}

func (cfg Config) buildFlags() []string {
	if cfg.Tags == "" {
		return nil // an empty -tags would override GOFLAGS
	}
	return []string{"-tags=" + cfg.Tags}
}

// checkEachPatternMatches finds a pattern that matches nothing among others that
// do. The go command only warns of it, and go/packages drops the warning.
func (cfg Config) checkEachPatternMatches() error {
	if len(cfg.Patterns) < 2 || cfg.mayMatchNothing {
		return nil
	}
	_, warnings, err := cfg.goCommand(slices.Concat([]string{"list", "-e", "-find", "-buildvcs=false"}, cfg.buildFlags(), []string{"--"}, cfg.Patterns)...)
	for line := range strings.Lines(warnings) {
		if line = strings.TrimSpace(line); strings.HasSuffix(line, "matched no packages") {
			return errors.New(strings.TrimPrefix(line, "go: warning: "))
		}
	}
	return err
}

func (cfg Config) goCommand(args ...string) (stdout, stderr string, err error) {
	var out, diagnostics bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = cfg.Dir, &out, &diagnostics
	cmd.Env = append(cmd.Environ(), cfg.Env...)
	if err := cmd.Run(); err != nil {
		return "", "", fmt.Errorf("go %s: %w: %s", args[0], err, bytes.TrimSpace(diagnostics.Bytes()))
	}
	return out.String(), diagnostics.String(), nil
}
