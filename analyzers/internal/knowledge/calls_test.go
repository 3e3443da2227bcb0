package knowledge_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// TestCalls holds single rows against what the program in testdata/behaviour/calls saw.
func TestCalls(t *testing.T) {
	said := map[string]func(name string, row *knowledge.Call) bool{
		"opens the pool again": func(_ string, row *knowledge.Call) bool { return row.Verb == knowledge.Restart },
		"may skip its task":    func(_ string, row *knowledge.Call) bool { return row.Skips != "" },
		"leaves tasks running": func(_ string, row *knowledge.Call) bool { return row.GivesUp },
		"waits for its handlers": func(_ string, row *knowledge.Call) bool {
			return row.Verb == knowledge.StopServing || row.Verb == knowledge.Serve && row.Waits
		},
		"makes Stop wait": func(name string, _ *knowledge.Call) bool {
			return knowledge.Lookup("google.golang.org/grpc.Server.Stop").Unless == name
		},
	}
	var answers []struct {
		Row, Question string
		Yes           bool
	}
	if runProbes(t, nil, &answers, "./behaviour/calls"); len(answers) == 0 {
		t.Fatal("nothing was probed")
	}
	for _, seen := range answers {
		if row := knowledge.Lookup(seen.Row); row == nil {
			t.Errorf("%s has no row", seen.Row)
		} else if said[seen.Question](seen.Row, row) != seen.Yes {
			t.Errorf("%s %s: saw %v, and the tables disagree", seen.Row, seen.Question, seen.Yes)
		}
	}
}
