//go:build unix

package citest

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"gopkg.in/yaml.v3"
)

// runAction does what a runner does with action.yml, and returns the last step's log.
// Besides the inputs, with may hold values of the github context.
func runAction(t *testing.T, workspace string, status int, with map[string]string, env ...string) string {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Shell, Run string
				Env        map[string]string
			}
		}
	}
	check(t, yaml.Unmarshal([]byte(read(t, root, "action.yml")), &action))
	var expressions []string
	for name, input := range action.Inputs {
		value, given := with[name]
		if !given {
			value = input.Default
		}
		expressions = append(expressions, "${{ inputs."+name+" }}", value)
	}
	for _, name := range []string{"action_ref", "action_repository"} {
		expressions = append(expressions, "${{ github."+name+" }}", with["github."+name])
	}
	env = append(env, "GITHUB_ACTION_PATH="+root, "GITHUB_WORKSPACE="+workspace, "RUNNER_TEMP="+t.TempDir())

	var log string
	for i, step := range action.Runs.Steps {
		if step.Shell != "bash" || strings.Contains(step.Run, "${{") {
			t.Fatalf("step %d must be a bash script without expressions", i+1)
		}
		cmd := command(workspace, "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		cmd.Env = append(cmd.Environ(), env...)
		for name, value := range step.Env {
			cmd.Env = append(cmd.Env, name+"="+strings.NewReplacer(expressions...).Replace(value))
		}
		if i < len(action.Runs.Steps)-1 {
			run(t, 0, cmd)
		} else {
			log = run(t, status, cmd)
		}
	}
	return log
}

func TestActionAnnotatesAPullRequest(t *testing.T) {
	repo := newRepo(t)
	module, summary := filepath.Join(repo, moduleDir), filepath.Join(t.TempDir(), "summary")
	run(t, 0, command(module, poolvet, "-write-baseline=old.json", "./export"))
	send := filepath.Join(module, "mail/send.go")
	_, handler, _ := strings.Cut(read(t, send), "package mail\n")
	own := strings.NewReplacer("Handle", "Resend", "queue", "retries", "Start", "init")
	check(t, os.WriteFile(send, []byte(read(t, send)+own.Replace(handler)), 0o666),
		os.WriteFile(filepath.Join(module, "mail/retries.go"), []byte(own.Replace(read(t, module, "mail/pool.go"))), 0o666))

	inputs := map[string]string{"directory": moduleDir, "packages": "./mail ./export", "baseline": "old.json", "changed-only": "true", "sarif-file": "my results.sarif"}
	log := runAction(t, repo, 1, inputs, "GITHUB_BASE_REF=main", "GITHUB_STEP_SUMMARY="+summary, "GOOS=windows")

	want := `\A::error file=` + regexp.QuoteMeta(`a b%2Cc%3A100%25é|<i>"$(exit 9)/mail/send.go`) + `,line=.*\(callerruns\).*\npoolvet: 1 finding in 2 packages.*\n\z`
	if !regexp.MustCompile(want).MatchString(log) {
		t.Errorf("the log is\n%s", log)
	}
	if results := strings.Count(read(t, repo, "my results.sarif"), `"ruleId"`); results != 2 {
		t.Errorf("the SARIF file has %d results", results)
	}
	if cells := tableCells(t, read(t, summary)); len(cells) != 3 || !strings.HasPrefix(cells[0], moduleDir+"/mail/send.go:") {
		t.Errorf("the summary has the cells %q", cells)
	}
}

// The job's settings may be those of an older Go, or of another machine.
func TestActionIsBuiltWithoutTheJobsSettings(t *testing.T) {
	settings := filepath.Join(t.TempDir(), "env")
	check(t, os.WriteFile(settings, []byte("GOEXPERIMENT=retired\n"), 0o666))
	for _, env := range []string{"GOEXPERIMENT=retired", "GOENV=" + settings} {
		// Only the build is in question, and this input is refused before the go command is run again.
		log := runAction(t, t.TempDir(), 2, map[string]string{"advisory": "perhaps"}, env, "CC=/no/such/compiler", "CGO_ENABLED=1")
		if !strings.Contains(log, "the input advisory") {
			t.Errorf("with %s the log is\n%s", env, log)
		}
	}
}

func TestActionChecksEveryModuleByDefault(t *testing.T) {
	if log := runAction(t, newRepo(t), 1, nil); !strings.Contains(log, "2 findings in 4 packages") {
		t.Errorf("the log is\n%s", log)
	}
}

func TestActionExcludesAndShowsWithoutFailing(t *testing.T) {
	inputs := map[string]string{"directory": moduleDir, "exclude": "no such\r\n export\n", "fail-on": "none"}
	if log := runAction(t, newRepo(t), 0, inputs); !strings.Contains(log, "(callerruns)") || !strings.Contains(log, "1 finding in") {
		t.Errorf("the log is\n%s", log)
	}
}

// tableCells renders GitHub's Markdown, and returns the cells that hold only text.
func tableCells(t *testing.T, markdown string) []string {
	var page strings.Builder
	check(t, goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(markdown), &page))
	var cells []string
	for _, m := range regexp.MustCompile(`<td>([^<]*)</td>`).FindAllStringSubmatch(page.String(), -1) {
		cells = append(cells, html.UnescapeString(m[1]))
	}
	return cells
}

func TestSummaryKeepsMarkupAsText(t *testing.T) {
	cells := tableCells(t, read(t, "../internal/output/testdata/summary.md"))
	if last := cells[len(cells)-1]; !strings.HasPrefix(last, `a|b <img src=x> [l](http://x) @all {0} 100%\n::error::`) {
		t.Errorf("the last cell is %q", last)
	}
}

// The manual's workflows are linted against the local action, so that their inputs are checked.
func TestActionlintAcceptsTheWorkflows(t *testing.T) {
	actionlint := tool(t, "actionlint")
	repo := newRepo(t)
	workflows := filepath.Join(repo, ".github/workflows")
	check(t, os.CopyFS(workflows, os.DirFS(filepath.Join(root, ".github/workflows"))),
		os.WriteFile(filepath.Join(repo, "action.yml"), []byte(read(t, root, "action.yml")), 0o666))

	recipes := regexp.MustCompile("(?s)```yaml\n(# .github/workflows/.*?)```").FindAllStringSubmatch(read(t, root, "docs/pull-requests.md"), -1)
	if len(recipes) == 0 {
		t.Fatal("the manual has no workflows")
	}
	for i, recipe := range recipes {
		local := strings.ReplaceAll(recipe[1], "uses: poolvet/poolvet@vX.Y.Z", "uses: ./")
		check(t, os.WriteFile(filepath.Join(workflows, fmt.Sprintf("recipe%d.yml", i)), []byte(local), 0o666))
	}
	run(t, 0, command(repo, actionlint))
}
