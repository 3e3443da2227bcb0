// Package gettest fetches the executor's modules as a user would, with the
// working copy standing in for the published repository.
package gettest

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	repository = "github.com/poolvet/poolvet"
	module     = repository + "/executor"
	emptyMod   = "module example.com/service\n\ngo 1.24.0\n"
)

func TestGet(t *testing.T) {
	env := publish(t)

	t.Run("executor adds one module and changes nothing else", func(t *testing.T) {
		service := get(t, env, module, "New")
		modules := strings.Fields(run(t, service, env, "go", "list", "-m", "-f", "{{.Path}}", "all"))
		if want := []string{"example.com/service", module}; !slices.Equal(modules, want) {
			t.Errorf("the build list is %v, want %v", modules, want)
		}
	})
	for name, function := range map[string]string{"prometheus": "NewCollector", "otel": "Register"} {
		t.Run(name+" builds with the executor that it requires", func(t *testing.T) {
			run(t, filepath.Join("../..", name), nil, "go", "mod", "download")
			get(t, env, module+"/"+name, function)
		})
	}
}

// publish commits the working copy to a clone, and returns an environment in
// which the go command finds the repository there and all else in its cache.
// The clone keeps the history, as the nested modules require a commit of it.
func publish(t *testing.T) (env []string) {
	root := run(t, ".", nil, "git", "rev-parse", "--show-toplevel")
	if run(t, root, nil, "git", "rev-parse", "--is-shallow-repository") == "true" {
		t.Fatal("this test needs the repository's history: run git fetch --unshallow")
	}
	clone := t.TempDir()
	run(t, root, nil, "git", "clone", "--quiet", "--no-checkout", ".", clone)
	run(t, clone, nil, "git", "reset", "--quiet")
	run(t, clone, nil, "git", "--work-tree", root, "add", "--all", "executor")
	commit := run(t, clone, nil, "git", "-c", "user.name=test", "-c", "user.email=test@example.com",
		"commit-tree", "--no-gpg-sign", "-p", "HEAD", "-m", "Working copy", run(t, clone, nil, "git", "write-tree"))
	run(t, clone, nil, "git", "update-ref", "refs/heads/published", commit)

	return []string{
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url." + fileURL(clone) + ".insteadOf",
		"GIT_CONFIG_VALUE_0=https://" + repository,
		"GOPROXY=" + fileURL(filepath.Join(run(t, ".", nil, "go", "env", "GOMODCACHE"), "cache", "download")),
		"GONOPROXY=" + repository,
		"GOSUMDB=off",
		"GOMODCACHE=" + t.TempDir(),
		"GOFLAGS=-modcacherw", // so that the cache can be removed
		"GOWORK=off",
	}
}

// get adds a package to a new service on Go 1.24, and returns its directory.
func get(t *testing.T, env []string, path, function string) string {
	service := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":     emptyMod,
		"service.go": "package service\n\nimport p \"" + path + "\"\n\nvar _ = p." + function + "\n",
	} {
		if err := os.WriteFile(filepath.Join(service, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run(t, service, env, "go", "get", path+"@published")
	run(t, service, env, "go", "build", ".")
	text, err := os.ReadFile(filepath.Join(service, "go.mod"))
	if err != nil || !strings.HasPrefix(string(text), emptyMod+"\nrequire ") {
		t.Errorf("go get did more to go.mod than add requirements (%v):\n%s", err, text)
	}
	return service
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func run(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return strings.TrimSpace(string(out))
}
