package why

import (
	"go/token"
	"testing"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
)

func at(lines ...int) (positions []token.Position) {
	for _, line := range lines {
		positions = append(positions, token.Position{Filename: "/p.go", Line: line})
	}
	return positions
}

func TestAnImportersVerdictReplacesLostSightButNotAFault(t *testing.T) {
	report := &check.Report{
		Pools: []driver.Pool{{ID: at(1)}, {ID: at(1, 20)}},
		Why: []driver.Explanation{
			{Rule: "a", Pool: at(1), Outcome: driver.LostSight},
			{Rule: "a", Pool: at(1, 20), Outcome: driver.Cleared},
			{Rule: "b", Pool: at(1), Outcome: driver.Faulty},
			{Rule: "b", Pool: at(1, 20), Outcome: driver.Cleared},
			{Rule: "c", Pool: at(2), Outcome: driver.Faulty},
		},
	}
	got := Open(report, "/p.go").At(1).Subjects[0].Verdicts
	if len(got) != 2 || got[0].Outcome != driver.Cleared || got[1].Outcome != driver.Faulty {
		t.Errorf("the verdicts are %+v", got)
	}
}

func TestASubmitToAPoolFromOutOfSightIsExplained(t *testing.T) {
	x := driver.Explanation{Rule: "a", Subject: "s.pool", Submit: at(7)[0], Outcome: driver.LostSight}
	file := Open(&check.Report{Why: []driver.Explanation{x, x}}, "/p.go")
	if got := file.At(7).Subjects; len(got) != 1 || got[0].Name != "s.pool" || got[0].Pool != nil || len(got[0].Verdicts) != 1 {
		t.Errorf("the subjects are %+v", got)
	}
	if got := file.Nearest(3); got != 7 {
		t.Errorf("the nearest line is %d, want 7", got)
	}
}
