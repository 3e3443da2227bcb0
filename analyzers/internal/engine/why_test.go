package engine_test

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/engine"
	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
	"github.com/poolvet/poolvet/analyzers/internal/report"
)

func (p *program) explanations() (why []report.Explanation) {
	for _, u := range p.units {
		u.Why = true
	}
	for _, result := range p.results() {
		why = append(why, result.Why...)
	}
	return why
}

// policyFixtures names, for each policy, the case under testdata/rules/quiet that only it keeps quiet.
var policyFixtures = map[string]string{
	"callerruns: own pool":           "request_spreads_its_own_work",
	"droppedresult: wake-up":         "runner_on_demand",
	"droppedresult: chosen mode":     "mode_in_atomic_flag",
	"droppedresult: one task":        "one_task_at_startup",
	"droppedresult: service":         "service_logs_failed_jobs",
	"droppedresult: fails anyway":    "waits_only_to_clean_up",
	"poolleak: consumer":             "consumer_owns_its_pool",
	"poolleak: cache":                "pool_for_each_tenant",
	"poolleak: failed set-up":        "constructor_fails_late",
	"poolleak: rationed":             "hires_up_to_a_limit",
	"shutdown: failed server":        "stop_after_server_fails",
	"shutdown: cancellation":         "stream_of_values_cancelled",
	"shutdown: unsubscribe":          "subscriber_leaves",
	"shutdown: abrupt end":           "plumbing_ends_with_program",
	"shutdown: poller":               "poller_warms_cache",
	"slotleak: goes with a resource": "permit_goes_with_connection",
	"slotleak: gathered":             "gathers_every_permit",
	"slotleak: supervised":           "supervisor_replaces_workers",
	"taskcontext: stop signal":       "request_is_the_stop_signal",
}

func TestEveryPolicyHasAFixture(t *testing.T) {
	l, testdata := newLoader(t), os.DirFS(fixtures.Dir(t))
	for _, rule := range engine.Rules() {
		for _, policy := range rule.Policies() {
			name := rule.Name + ": " + policy
			src := sources{}
			src.read(t, testdata, path.Join("rules/quiet", policyFixtures[name]))
			if !slices.ContainsFunc(l.load(t, src).explanations(), func(x report.Explanation) bool {
				return x.Rule == rule.Name && x.Outcome == report.Excused && string(x.Policy) == policy
			}) {
				t.Errorf("%s excuses nothing in quiet/%s", name, policyFixtures[name])
			}
		}
	}
}

func TestEveryVerdictHasAReason(t *testing.T) {
	eachProgram(t, func(t *testing.T, p *program) {
		for _, x := range p.explanations() {
			if x.Topic == "" || x.Reason == "" || strings.Contains(x.Reason, "%s") {
				t.Errorf("%s on %q gives the reason %q", x.Rule, x.Topic, x.Reason)
			}
			if x.Outcome != report.Faulty && strings.Contains(x.Reason+" ", " here ") && !x.Where.IsValid() {
				t.Errorf("%s gives no place for %q", x.Rule, x.Reason)
			}
		}
	})
}

func TestReasonsAreGivenOnlyWhenAsked(t *testing.T) {
	p := newLoader(t).load(t, sources{"extreme/extreme.go": queue + `
func Entry() {
	if !Offer(work) {
		println("full")
	}
}`})
	if why := p.results()[0].Why; why != nil {
		t.Errorf("got %v without asking", why)
	}
	why := p.explanations()
	i := slices.IndexFunc(why, func(x report.Explanation) bool { return x.Topic == "a refusal that nobody learns of" })
	if i < 0 || why[i].Outcome != report.Cleared || why[i].Subject != "tasks" || !why[i].Submit.IsValid() || !why[i].Where.IsValid() {
		t.Errorf("got %+v, want the refusal on tasks to be cleared, with its places", why)
	}
}
