package main

import (
	"encoding/json"
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A module is the code that the tools are timed on.
type module struct {
	dir        string
	leaf, core listed
	edits      int
}

// fault is added to each module: with no finding, -since would not look at the base.
const (
	faultFile  = "benchfault/fault.go"
	faultPlace = faultFile + ":5"
	fault      = `package benchfault

//poolvet:handler
func Handle() {
	jobs := make(chan int)
	for i := 0; i < 4; i++ {
		go func() {
			for range jobs {
			}
		}()
	}
	jobs <- 1
}
`
)

// prepare copies a module without its test files, which go vet cannot be told
// to skip. The copy is a git repository, in which the leaf has been edited since the commit.
func (b *bench) prepare(original string) (_ *module, err error) {
	m := new(module)
	if m.dir, err = b.vacant(filepath.Base(original)); err != nil {
		return nil, err
	}
	if err := os.CopyFS(m.dir, os.DirFS(original)); err != nil {
		return nil, err
	}
	if err := errors.Join(removeTests(m.dir), os.RemoveAll(filepath.Join(m.dir, ".git")), keepReplacements(original, m.dir)); err != nil {
		return nil, err
	}
	if err := errors.Join(m.choosePackages(), writeAll(m.dir, map[string][]byte{faultFile: []byte(fault)})); err != nil {
		return nil, err
	}
	isolated := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
	for _, args := range []string{"init -q", "add .", "-c user.name=bench -c user.email=bench@example.com commit -q -m base"} {
		if _, err := output(m.dir, isolated, "git", strings.Fields(args)...); err != nil {
			return nil, err
		}
	}
	return m, m.editLeaf()
}

func removeTests(dir string) error {
	return filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, "_test.go") {
			return os.Remove(name)
		}
		return err
	})
}

// keepReplacements points the copy's relative replace directives back at what lies beside the module.
func keepReplacements(module, dir string) error {
	out, err := goCommand(dir, nil, "mod", "edit", "-json")
	if err != nil {
		return err
	}
	var file struct {
		Replace []struct {
			Old, New struct{ Path, Version string }
		}
	}
	if err := json.Unmarshal([]byte(out), &file); err != nil {
		return err
	}
	for _, r := range file.Replace {
		if build.IsLocalImport(r.New.Path) && !filepath.IsLocal(r.New.Path) {
			old := strings.TrimSuffix(r.Old.Path+"@"+r.Old.Version, "@")
			if _, err := goCommand(dir, nil, "mod", "edit", "-replace="+old+"="+filepath.Join(module, r.New.Path)); err != nil {
				return err
			}
		}
	}
	return nil
}
