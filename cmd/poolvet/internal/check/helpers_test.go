package check

import (
	"slices"
	"testing"

	"github.com/poolvet/poolvet/analyzers/driver"
)

func TestProgramPoolsLeavesOutFanOuts(t *testing.T) {
	report := Report{Pools: []driver.Pool{
		{Name: "fanOut", Kind: "errgroup", Limit: "none", ShortLived: true},
		{Name: "limited", Kind: "errgroup", Limit: "4", ShortLived: true},
		{Name: "shared", Kind: "errgroup", Limit: "none"},
	}}
	var names []string
	for _, p := range report.ProgramPools(Excluded{}) {
		names = append(names, p.Name)
	}
	if want := []string{"limited", "shared"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}
