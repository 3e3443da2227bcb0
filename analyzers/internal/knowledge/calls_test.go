package knowledge_test

import (
	"slices"
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// TestCalls holds single rows against what the program in testdata/behaviour/calls saw.
func TestCalls(t *testing.T) {
	said := map[string]func(name string, row *knowledge.Call) bool{
		"opens the pool again":               func(_ string, row *knowledge.Call) bool { return row.Verb == knowledge.Restart },
		"may skip its task":                  func(_ string, row *knowledge.Call) bool { return row.Skips != "" },
		"is never refused as a part":         func(_ string, row *knowledge.Call) bool { return row.Part },
		"is dropped when its context ends":   func(_ string, row *knowledge.Call) bool { return row.Part },
		"finds room for the pool's own task": func(_ string, row *knowledge.Call) bool { return row.Batch },
		"drops a task after QueueTimeout":    func(_ string, row *knowledge.Call) bool { return modeWith(row, "QueueTimeout", "WhenFull").Expires },
		"refuses a blocked submit after SubmitTimeout": func(_ string, row *knowledge.Call) bool {
			return modeWith(row, "SubmitTimeout", "WhenFull").WhenFull == knowledge.Rejects
		},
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

// modeWith returns the mode of a pool whose constructor is given 1 for each of the fields.
func modeWith(constructor *knowledge.Call, fields ...string) knowledge.Mode {
	var settings knowledge.Settings
	for _, set := range constructor.Sets {
		if slices.Contains(fields, set.Field) {
			settings[set.Key] = knowledge.Setting{Given: true, Known: true, N: 1}
		}
	}
	return constructor.Library.Mode(settings)
}
