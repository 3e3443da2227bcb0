package baseline

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
)

// fixtureOf cuts a package's path down to the program that it is a part of.
var fixtureOf = regexp.MustCompile(`^.*/bad\b|^.*/demo\b|^.*`).FindString

// The first release wrote fixtures-version1.json, so never write it again. A
// fixture may lose a finding or gain one. If it does both, a finding has changed
// its key, and it would come back in every user's build.
func TestAReleasedBaselineHidesTheSameFindings(t *testing.T) {
	released, err := Read("testdata/fixtures-version1.json")
	if err != nil {
		t.Fatal(err)
	}
	report, err := check.Run(check.Options{
		Config:  load.Config{Dir: "../../../../testdata", Patterns: []string{"./..."}},
		Enabled: func(string) bool { return true },
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Failures) > 0 {
		t.Fatal(report.Failures)
	}

	unused := map[check.Key]int{}
	rulesUnused := map[string]bool{}
	for _, e := range released {
		unused[e.Key]++
		rulesUnused[e.Rule] = true
	}
	for _, f := range report.Findings {
		if take(unused, f.Key) {
			delete(rulesUnused, f.Rule)
		}
	}
	if len(rulesUnused) > 0 {
		t.Errorf("the baseline hides no finding of %q", slices.Sorted(maps.Keys(rulesUnused)))
	}
	for _, f := range released.Filter(report.Findings) {
		for key, left := range unused {
			if left > 0 && fixtureOf(key.Package) == fixtureOf(f.Package) {
				t.Errorf("%s is no longer hidden:\n\tits key is %+v\n\tthe baseline has %+v", f.Start, f.Key, key)
			}
		}
	}
}
