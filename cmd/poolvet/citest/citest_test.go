//go:build unix

// Package citest tries poolvet's output and its GitHub action on the programs
// that read them. It is a module of its own to keep those out of poolvet's requirements.
package citest

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var root, poolvet string

func TestMain(m *testing.M) {
	bin, err := os.MkdirTemp("", "poolvet-citest")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(bin) }()
	if root, err = filepath.Abs("../../.."); err != nil {
		log.Panic(err)
	}
	if err := os.Setenv("POOLVET_CACHE", filepath.Join(bin, "cache")); err != nil {
		log.Panic(err)
	}
	poolvet = filepath.Join(bin, "poolvet")
	if out, err := exec.Command("go", "build", "-C", root, "-o", poolvet, "./cmd/poolvet").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(text)
}

func command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	return cmd
}

// run returns the standard output of a command that must end with the status.
func run(t *testing.T, status int, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s: %v, want status %d\n%s%s", cmd, err, status, out, &stderr)
	}
	return string(out)
}

// tool returns the path of a tool that go.mod names.
func tool(t *testing.T, name string) string {
	return strings.TrimSpace(run(t, 0, command(".", "go", "tool", "-n", name)))
}

// moduleDir would do harm if a shell or a format took it for anything but a name.
const moduleDir = `a b,c:100%é|<i>"$(exit 9)`

// newRepo returns a repository with the command's sample service in moduleDir,
// committed as origin/main.
func newRepo(t *testing.T) string {
	repo := t.TempDir()
	shop, err := txtar.FS(txtar.Parse([]byte(read(t, "../testdata/shop.txtar"))))
	check(t, err)
	check(t, os.CopyFS(filepath.Join(repo, moduleDir), shop))
	for _, args := range []string{"init", "add .", "-c user.name=t -c user.email=t@example.com commit -m start", "update-ref refs/remotes/origin/main HEAD"} {
		git := command(repo, "git", strings.Fields(args)...)
		git.Env = append(git.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		run(t, 0, git)
	}
	return repo
}
