package knowledge_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// TestBehaviour holds the tables against what the real libraries do.
func TestBehaviour(t *testing.T) {
	reports := observe(t, "./behaviour")
	for _, r := range reports {
		t.Run(r.name(), func(t *testing.T) {
			for _, difference := range r.check() {
				t.Error(difference)
			}
		})
	}
	t.Run("every row is probed", func(t *testing.T) { checkCoverage(t, reports) })
}

// TestOlderVersions does the same for each other range of versions that the tables tell apart.
func TestOlderVersions(t *testing.T) {
	const pond = "github.com/alitto/pond/v2."
	for module, lacks := range map[string][]string{
		"pond21": {pond + "WithQueueSize", pond + "WithoutPanicRecovery"},
		"pond25": {pond + "WithoutPanicRecovery"},
	} {
		for _, r := range observe(t, "-modfile=older/"+module+"/go.mod", "-tags="+module, "./behaviour") {
			r.lacks = lacks
			for _, difference := range r.check() {
				t.Errorf("%s: %s: %s", module, r.name(), difference)
			}
		}
	}
}

// A report is what the program in testdata/behaviour saw of one pool. The
// fields are explained there.
type report struct {
	Made []struct {
		Row  string
		Args map[string]int64
	}
	Submits []submit
	Stops   []stop
	Absent  []string

	LeaksUnused, LeaksUsed bool

	lacks []string // what tells the libraries' versions
}

type submit struct {
	Rows      []string
	Task      int
	Waits     bool
	Burst     map[string]int
	AfterStop []string
	RefusedBy []int
	Panic     string
}

type stop struct {
	Rows                              []string
	Waits, HadQueue, Discards, Leaves bool
}

var probedVerbs = map[knowledge.Verb]string{
	knowledge.Submit: "submit", knowledge.Acquire: "submit", knowledge.Stop: "stop", knowledge.Wait: "wait",
}

// observe runs the probes of the pools, and gives them the rows to try.
func observe(t *testing.T, args ...string) (reports []report) {
	verbs := map[string]string{}
	for _, name := range knowledge.Names() {
		if verb, ok := probedVerbs[knowledge.Lookup(name).Verb]; ok {
			verbs[name] = verb
		}
	}
	runProbes(t, verbs, &reports, args...)
	if len(reports) == 0 {
		t.Fatal("nothing was probed")
	}
	for i := range reports {
		reports[i].lacks = []string{"github.com/sourcegraph/conc/pool.ContextPool.WithFailFast"}
	}
	return reports
}

// runProbes runs a program that reads and writes JSON. It is in another module, to keep the libraries out of ours.
func runProbes(t *testing.T, in, out any, args ...string) {
	const root = "../../../"
	// Listing a folder makes go test forget a cached result when a file in it changes.
	for _, dir := range []string{"testdata", "testdata/behaviour", "testdata/behaviour/calls", "testdata/older/pond21", "testdata/older/pond25", "executor"} {
		if _, err := os.ReadDir(root + dir); err != nil {
			t.Fatal(err)
		}
	}
	input, err := json.Marshal(in)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"run"}, args...)...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = root+"testdata", bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	if err := json.Unmarshal(output, out); err != nil {
		t.Fatal(err)
	}
}

// library returns the library of the pool's first submit.
func (r report) library() *knowledge.Library {
	return knowledge.Lookup(r.Submits[0].Rows[0]).Library.Without(r.lacks)
}

// name spells out how the pool was made, leaving out the fields that are zero.
func (r report) name() string {
	name := r.library().Name
	for _, made := range r.Made {
		var args []string
		for _, key := range slices.Sorted(maps.Keys(made.Args)) {
			if _, field, ok := strings.Cut(key, "."); !ok {
				args = append(args, fmt.Sprint(made.Args[key]))
			} else if made.Args[key] != 0 {
				args = append(args, fmt.Sprint(field, "=", made.Args[key]))
			}
		}
		name += fmt.Sprintf(" %s(%s)", strings.TrimPrefix(path.Base(made.Row), "v2."), strings.Join(args, ","))
	}
	return name
}

// settings reads the arguments that made the pool the way their rows say.
func (r report) settings() (s knowledge.Settings) {
	for _, made := range r.Made {
		for _, set := range knowledge.Lookup(made.Row).Sets {
			n, given := made.Args[strings.TrimSuffix(fmt.Sprint(set.Arg, ".", set.Field), ".")]
			if set.Arg == 0 {
				n, given = 1, true
			}
			if given {
				s[set.Key] = knowledge.Setting{Given: true, Known: true, N: n}
			}
		}
	}
	return s
}

// differences collects the ways in which the tables and a library disagree.
type differences []string

func (d *differences) compare(row, what string, seen, said any) {
	if fmt.Sprint(seen) != fmt.Sprint(said) {
		*d = append(*d, fmt.Sprintf("%s: %s: saw %v, the tables say %v", row, what, seen, said))
	}
}

func (r report) check() (d differences) {
	for _, s := range r.Submits {
		for _, name := range s.Rows {
			r.checkSubmit(&d, name, s)
		}
	}
	for _, s := range r.Stops {
		for _, name := range s.Rows {
			row := knowledge.Lookup(name)
			d.compare(name, "waits", s.Waits, row.Waits || row.Verb == knowledge.Wait)
			d.compare(name, "discards", s.Discards, row.Discards && s.HadQueue)
			d.compare(name, "leaves goroutines", s.Leaves, false)
			if method := path.Ext(name)[1:]; method == row.Library.Drain || method == row.Library.Free {
				d.compare(name, "is advised, and loses work", s.Discards, false)
				d.compare(name, "is advised to drain, and does not wait", method == row.Library.Drain && !s.Waits, false)
			}
		}
	}
	if lib := r.library(); r.Made != nil {
		d.compare(lib.Name, "leaks after a task", r.LeaksUsed, lib.Leaks != "")
		d.compare(lib.Name, "leaks before any task", r.LeaksUnused, lib.Leaks != "" && !lib.LazyStart)
	}
	return d
}

var panicFates = map[knowledge.Panics]string{
	knowledge.PanicsCrash: "crash", knowledge.PanicsLogged: "logged", knowledge.PanicsHeld: "held", knowledge.PanicsHidden: "hidden",
}

func (r report) checkSubmit(d *differences, name string, s submit) {
	row, settings := knowledge.Lookup(name), r.settings()
	mode := r.library().Mode(settings)
	d.compare(name, "uses the process-wide pool", r.Made == nil, row.Shared)
	d.compare(name, "the task's argument", s.Task, row.Task)
	d.compare(name, "waits", s.Waits, row.Waits)

	burst := 0
	for _, n := range s.Burst {
		burst += n
	}
	d.compare(name, "a burst", s.Burst, burstFates(row, mode, burst))
	for i, fate := range s.AfterStop {
		d.compare(name, "after "+path.Base(r.Stops[i].Rows[0]), fate, fateAfterStop(r.library(), row))
	}
	if said := refusalResult(row); said >= 0 {
		for _, seen := range s.RefusedBy {
			d.compare(name, "the result that tells of a refusal", seen, said)
		}
	}
	if row.Recover != 0 { // the probe passes nil
		mode.Panics = knowledge.PanicsHidden
	}
	d.compare(name, "a panic", s.Panic, panicFates[mode.Panics])
}

// refusalResult returns the index of the error or bool that says a submit was refused, or -1.
func refusalResult(row *knowledge.Call) int {
	return max(row.Result(knowledge.Rejection), row.Result(knowledge.Accepted))
}

var overflowFates = map[knowledge.WhenFull]string{
	knowledge.Blocks: "blocks", knowledge.Rejects: "refused", knowledge.RunsOnCaller: "runs on caller", knowledge.Discards: "discarded",
}

// burstFates says what the tables expect of n tasks that do not end.
func burstFates(row *knowledge.Call, mode knowledge.Mode, n int) map[string]int {
	fates := map[string]int{}
	give := func(fate string, room knowledge.Size) {
		switch {
		// A submit that waits for its task looks blocked while that is queued, and returns a discard's error.
		case row.Waits && fate == "queued":
			fate = "blocks"
		case row.Waits && fate == "discarded":
			fate = "refused"
		}
		taken := n
		if room.Kind != knowledge.Unbounded {
			taken = min(n, int(room.N))
		}
		if taken > 0 {
			fates[fate] += taken
		}
		n -= taken
	}
	if row.Try {
		mode.WhenFull = knowledge.Rejects
	}
	if row.Batch && !row.Waits { // the probe's tasks are of one group, while each call that waits is a batch of its own
		mode.WhenFull = knowledge.Blocks
	}
	give("runs", mode.Limit)
	give("queued", mode.Backlog)
	give("blocks", mode.Waiters)
	give(cmp.Or(overflowFates[mode.WhenFull], "unclear"), knowledge.Size{Kind: knowledge.Unbounded})
	return fates
}

// fateAfterStop says what the tables expect of a submit that follows a stop.
// Even where the others crash, one that can report a refusal does.
func fateAfterStop(lib *knowledge.Library, submit *knowledge.Call) string {
	switch after := lib.AfterStop; {
	case after == knowledge.Runs:
		return "runs"
	case after == knowledge.Crashes && refusalResult(submit) < 0:
		return "panics"
	}
	return "refused"
}

// checkCoverage fails for each row that creates, submits or stops and was not tried.
func checkCoverage(t *testing.T, reports []report) {
	var probed, absent []string
	for _, r := range reports {
		for _, made := range r.Made {
			probed = append(probed, made.Row)
		}
		for _, s := range r.Submits {
			probed = append(probed, s.Rows...)
		}
		for _, s := range r.Stops {
			probed = append(probed, s.Rows...)
		}
		absent = append(absent, r.Absent...)
	}
	for _, name := range knowledge.Names() {
		row := knowledge.Lookup(name)
		needsProbe := slices.Contains([]knowledge.Verb{knowledge.Create, knowledge.Submit, knowledge.Acquire, knowledge.Stop}, row.Verb)
		// The tables give one list of methods to several types, not all of which have them all.
		sibling := func(other string) bool {
			return knowledge.Lookup(other).Library == row.Library && path.Ext(other) == path.Ext(name)
		}
		if needsProbe && !slices.Contains(probed, name) && (!slices.Contains(absent, name) || !slices.ContainsFunc(probed, sibling)) {
			t.Errorf("%s has no probe: add a subject to testdata/behaviour", name)
		}
	}
}
