package check

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// RunAround checks the module or workspace that holds the file, since any package of it may do the wiring.
func RunAround(opts Options, file string) (*Report, error) {
	name := source.Abs(opts.Dir, file)
	if info, err := os.Stat(name); err != nil {
		return nil, err
	} else if info.IsDir() || !strings.HasSuffix(name, ".go") {
		return nil, fmt.Errorf("%s is not a Go file", file)
	}
	opts.Patterns = []string{name}
	opts.Tests = opts.Tests || strings.HasSuffix(name, "_test.go")
	if files, _ := opts.NamedFiles(); len(files) == 0 {
		return nil, fmt.Errorf("%s is in no package: there is no go.mod in %s or above it", file, filepath.Dir(name))
	}
	session, err := load.Open(opts.Config)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	builds, unbuilt := session.BuildsOfFiles(opts.Patterns)
	if len(unbuilt) > 0 {
		return nil, fmt.Errorf("%s is in no package: %s", file, unbuilt[0].Cause)
	}
	report, errs := opts.runAll(widened(builds))
	if len(errs) > 0 {
		return nil, errs[0]
	}
	report.Overlay = session.Overlay
	return report, nil
}
