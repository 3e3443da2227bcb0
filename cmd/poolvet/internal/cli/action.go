package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/output"
)

// runAction is the GitHub action. action.yml hands it the inputs as POOLVET_* variables.
func runAction(args []string) (int, error) {
	if slices.Equal(args, []string{"suits"}) {
		return exitClean, suitsJob()
	}
	status, err := action(args)
	if err != nil {
		return 0, annotatedError{err}
	}
	return status, nil
}

// suitsJob tells .github/fetch-release.sh whether this binary can check code for the job's Go, which go.mod may choose.
func suitsJob() error {
	goVersion, err := exec.Command("go", "env", "-C", cmp.Or(input("directory"), "."), "GOVERSION").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	return driver.CheckGo(string(goVersion))
}

func action(args []string) (int, error) {
	if len(args) > 0 {
		return 0, errors.New("action takes its inputs from the environment, not from arguments")
	}
	o, err := actionOptions()
	if err != nil {
		return 0, err
	}
	unaccepted, shown, err := o.find()
	if err != nil {
		return 0, err
	}
	if err := printForGitHub(shown); err != nil {
		return 0, err
	}
	// Code scanning does its own comparing, and would take a finding that is
	// missing from the file as repaired.
	if name := input("sarif-file"); name != "" {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return 0, err
		}
		if err := writeFile(name, os.O_TRUNC, output.SARIF, unaccepted); err != nil {
			return 0, err
		}
	}
	return o.statusOf(shown), nil
}

func actionOptions() (*options, error) {
	o := &options{
		dir:      cmp.Or(input("directory"), "."),
		patterns: strings.Fields(input("packages")),
		tags:     input("tags"),
		baseline: input("baseline"),
	}
	for line := range strings.Lines(input("exclude")) {
		if pattern := strings.TrimSpace(line); pattern != "" {
			o.exclude = append(o.exclude, pattern)
		}
	}
	if err := choice(&o.failOn, failOnValues...)(cmp.Or(input("fail-on"), failOnAny)); err != nil {
		return nil, fmt.Errorf("the input fail-on is %q; %w", input("fail-on"), err)
	}
	var err error
	if o.advisory, err = boolInput("advisory"); err != nil {
		return nil, err
	}
	changedOnly, err := boolInput("changed-only")
	if err != nil {
		return nil, err
	}
	if changedOnly {
		if o.since, err = baseRevision(); err != nil {
			return nil, err
		}
	}
	return o, o.complete()
}

func input(name string) string {
	return strings.TrimSpace(os.Getenv("POOLVET_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))))
}

func boolInput(name string) (bool, error) {
	on, err := strconv.ParseBool(cmp.Or(input(name), "false"))
	if err != nil {
		return false, fmt.Errorf("the input %s is %q; it must be true or false", name, input(name))
	}
	return on, nil
}

// baseRevision returns what the event's changes are measured from, or "" for an
// event that has no changes of its own, such as a schedule or a new branch.
func baseRevision() (string, error) {
	// A pull request's base.sha may be older than the base of the merge commit
	// that is checked out, and would count other people's lines as changed.
	if branch := os.Getenv("GITHUB_BASE_REF"); branch != "" {
		return "origin/" + branch, nil
	}
	text, err := os.ReadFile(os.Getenv("GITHUB_EVENT_PATH"))
	if err != nil {
		return "", fmt.Errorf("reading GITHUB_EVENT_PATH: %w", err)
	}
	var event struct {
		MergeGroup struct {
			BaseSHA string `json:"base_sha"`
		} `json:"merge_group"`
		Before  string `json:"before"`
		Created bool   `json:"created"`
		Forced  bool   `json:"forced"`
	}
	if err := json.Unmarshal(text, &event); err != nil {
		return "", fmt.Errorf("reading GITHUB_EVENT_PATH: %w", err)
	}
	if event.Created || event.Forced { // the commit before is not in the clone
		return "", nil
	}
	return cmp.Or(event.MergeGroup.BaseSHA, event.Before), nil
}
