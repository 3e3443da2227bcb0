package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/tools/txtar"

	"github.com/poolvet/poolvet/analyzers/driver"
)

func TestMain(m *testing.M) {
	driver.BuiltWith = cmp.Or(os.Getenv("POOLVET_TEST_BUILT_WITH"), driver.BuiltWith)
	testscript.Main(m, map[string]func(){"poolvet": main})
}

// TestScripts runs each script beside a git repository, $WORK/shop, that holds
// testdata/shop.txtar and the script's own files under shop/ in one commit on main.
func TestScripts(t *testing.T) {
	shop, err := txtar.ParseFile("testdata/shop.txtar")
	if err != nil {
		t.Fatal(err)
	}
	shopFiles, err := txtar.FS(shop)
	if err != nil {
		t.Fatal(err)
	}
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": status, "replace": replace},
		Condition: func(name string) (bool, error) {
			if name != "root" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return os.Geteuid() == 0, nil
		},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "GOCACHE="+strings.TrimSpace(string(cache)), "GOPATH="+filepath.Join(env.WorkDir, ".gopath"),
				"POOLVET_CACHE="+filepath.Join(env.WorkDir, ".cache"), "GOPROXY=off", "GOTOOLCHAIN=local", "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+env.WorkDir,
				"GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.com", "GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.com")
			env.Cd = filepath.Join(env.WorkDir, "shop")
			if err := os.CopyFS(env.Cd, shopFiles); err != nil {
				return err
			}
			for _, args := range []string{"init -q -b main", "add .", "commit -q -m start"} {
				git := exec.Command("git", strings.Fields(args)...)
				git.Dir, git.Env, git.Stderr = env.Cd, env.Vars, os.Stderr
				if err := git.Run(); err != nil {
					return err
				}
			}
			return nil
		},
	})
}

// "status N program args..." is exec with an exact exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

// "replace file old new" replaces every occurrence. The texts may hold \n, \r, \t and \uFEFF.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\uFEFF`, "\uFEFF").Replace
	text, old := []byte(ts.ReadFile(args[0])), []byte(unescape(args[1]))
	if !bytes.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), bytes.ReplaceAll(text, old, []byte(unescape(args[2]))), 0o666))
}
