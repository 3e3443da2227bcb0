// Package hosttest runs poolvet in its three hosts. It is a module of its own to
// keep golangci-lint out of poolvet's requirements.
package hosttest

import (
	"bytes"
	"encoding/json"
	"go/token"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	root     = "../../.."
	fixtures = root + "/testdata"
)

var poolvet, golangciLint string

func TestMain(m *testing.M) {
	bin, err := os.MkdirTemp("", "poolvet-hosttest")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(bin) }()
	for _, dir := range []string{root + "/cmd/poolvet", "golangci-lint"} {
		if out, err := exec.Command("go", "build", "-C", dir, "-ldflags=-w", "-o", bin).CombinedOutput(); err != nil {
			log.Panicf("%v\n%s", err, out)
		}
	}
	poolvet, golangciLint = filepath.Join(bin, "poolvet"), filepath.Join(bin, "golangci-lint")
	m.Run()
}

// run returns the standard output of a command that must end with the status.
func run(t *testing.T, dir string, status int, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), "GOLANGCI_LINT_CACHE="+t.TempDir(), "POOLVET_CACHE=off")
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s: %v, want status %d\n%s%s", cmd, err, status, out, &stderr)
	}
	return out
}

func decode(t *testing.T, text []byte, into any) {
	t.Helper()
	if err := json.Unmarshal(text, into); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
}

// A finding has an absolute position, and a text of the form "message (rule)".
type finding struct{ position, text string }

func standalone(t *testing.T, dir string, args ...string) []finding {
	var found []finding
	for line := range strings.Lines(string(run(t, dir, 1, poolvet, args...))) {
		position, text, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if !strings.Contains(text, "no longer hides") { // only this host sees the whole module
			found = append(found, finding{filepath.Join(dir, position), text})
		}
	}
	return found
}

func underVet(t *testing.T, dir string) []finding {
	var found []finding
	dec := json.NewDecoder(bytes.NewReader(run(t, dir, 0, "go", "vet", "-vettool="+poolvet, "-json", "-advisory", "./...")))
	for dec.More() {
		var packages map[string]map[string][]struct{ Posn, Message string }
		if err := dec.Decode(&packages); err != nil {
			t.Fatal(err)
		}
		for _, rules := range packages {
			for _, diagnostics := range rules {
				for _, d := range diagnostics {
					found = append(found, finding{d.Posn, d.Message})
				}
			}
		}
	}
	return found
}

func underGolangci(t *testing.T, dir, config string, status int, args ...string) []finding {
	t.Helper()
	file := filepath.Join(t.TempDir(), ".golangci.yml")
	if err := os.WriteFile(file, []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	var report struct {
		Issues []struct {
			Text string
			Pos  token.Position
		}
	}
	args = append([]string{"run", "--config=" + file, "--enable-only=poolvet", "--allow-parallel-runners",
		"--path-mode=abs", "--output.json.path=stdout", "--show-stats=false"}, args...)
	decode(t, run(t, dir, status, golangciLint, args...), &report)
	var found []finding
	for _, issue := range report.Issues {
		found = append(found, finding{issue.Pos.String(), issue.Text})
	}
	return found
}

// documentedConfig is the .golangci.yml of the manual.
func documentedConfig(t *testing.T) string {
	page, err := os.ReadFile(root + "/docs/golangci-lint.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(regexp.MustCompile("(?s)```yaml\n(# .golangci.yml\n.*?)```").FindSubmatch(page)[1])
}

func TestHostsAgreeOnTheFixtures(t *testing.T) {
	dir, err := filepath.Abs(fixtures)
	if err != nil {
		t.Fatal(err)
	}
	want := standalone(t, dir, "-advisory", "./...")
	config := strings.Replace(documentedConfig(t), "advisory: false", "advisory: true", 1)
	for host, got := range map[string][]finding{"go vet": underVet(t, dir), "golangci-lint": underGolangci(t, dir, config, 1)} {
		for _, w := range want {
			// golangci-lint's text also holds the trail.
			cut := strings.LastIndex(w.text, " (")
			message, rule := w.text[:cut], w.text[cut:]
			i := slices.IndexFunc(got, func(g finding) bool {
				return g.position == w.position && strings.HasPrefix(g.text, message) && strings.Contains(g.text, rule)
			})
			if i < 0 {
				t.Errorf("%s lacks %v", host, w)
				continue
			}
			got = slices.Delete(got, i, i+1)
		}
		for _, g := range got {
			t.Errorf("only %s has %v", host, g)
		}
	}
}

func TestGolangciNolintSettingsAndFix(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/late")); err != nil {
		t.Fatal(err)
	}
	config := documentedConfig(t)
	found := underGolangci(t, dir, config, 1)
	if len(found) != 1 || !strings.Contains(found[0].position, "reported.go") || !strings.Contains(found[0].text, "(taskcontext)") {
		t.Errorf("want one issue, in the file without //nolint; got %v", found)
	}
	underGolangci(t, dir, strings.Replace(config, "disable: []", "disable: [taskcontext]", 1), 0)

	underGolangci(t, dir, config, 0, "--fix")
	run(t, dir, 0, "go", "build", "./...")
	if left := standalone(t, dir); len(left) != 1 || !strings.Contains(left[0].position, "excused.go") {
		t.Errorf("want only the excused fault to remain after --fix; got %v", left)
	}
}
