package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/fix"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/output"
)

// applyFixes returns what is found afterwards. Only a second run gives the
// remaining findings their new positions, and shows that the code still compiles.
func (o *options) applyFixes(run *output.Run) (*output.Run, error) {
	files, unfixed, err := fix.Plan(run.Findings)
	if err != nil || len(files) == 0 {
		return run, err
	}
	for _, f := range files {
		if actual := run.Tree.Overlay[f.Name]; actual != "" {
			return nil, fmt.Errorf("the -overlay in GOFLAGS replaces %s, so no file was changed; -diff prints the fixes", f.Name)
		}
	}
	if err := fix.Write(files); err != nil {
		return nil, err
	}
	fmt.Fprintf(os.Stderr, "poolvet: fixed %s in %s\n", output.Count(len(run.Findings)-len(unfixed), "finding"), output.Count(len(files), "file"))
	_, run, err = o.find()
	return run, err
}

// printDiff prints a patch for "patch -p1", and on standard error the findings
// that it does not repair.
func printDiff(run *output.Run) error {
	files, unfixed, err := fix.Plan(run.Findings)
	if err != nil {
		return err
	}
	for _, f := range files {
		name := filepath.ToSlash(run.Tree.LocalPath(f.Name))
		if _, err := os.Stdout.Write(diff.Diff(patchName("a/"+name), f.Old, patchName("b/"+name), f.New)); err != nil {
			return err
		}
	}
	rest := *run
	rest.Findings = unfixed
	if err := output.Plain(os.Stderr, &rest); err != nil {
		return err
	}
	return output.Failures(os.Stderr, run)
}

// patchName quotes a name that patch would cut short at a space.
func patchName(name string) string {
	if quoted := strconv.Quote(name); strings.ContainsAny(quoted, ` \`) {
		return quoted
	}
	return name
}
