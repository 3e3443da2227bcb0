package output

import (
	"crypto/sha256"
	"fmt"
	"go/token"
	"io"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/escape"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// GitLab writes a Code Quality report. A failure without a position has no place in one.
func GitLab(w io.Writer, r *Run) error {
	issues := []gitlabIssue{}
	seen := map[string]int{}
	// GitLab merges issues of one fingerprint and compares them across branches,
	// so it must be unique and owe nothing to line numbers.
	add := func(at token.Position, rule, severity, description string, identity ...string) {
		id := fmt.Sprintf("%q %q", rule, identity)
		seen[id]++
		issue := gitlabIssue{
			Description: description,
			CheckName:   rule,
			Fingerprint: fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, id, seen[id]))),
			Severity:    severity,
		}
		issue.Location.Path, issue.Location.Lines.Begin = r.Tree.RepoPath(at.Filename), at.Line
		issues = append(issues, issue)
	}
	for _, f := range r.Failures {
		if f.Position.IsValid() {
			add(f.Position, driver.Self, "blocker", describeFailure(f), f.Package)
		}
	}
	for _, f := range r.Findings {
		severity := "major"
		if r.IsAdvice(f) {
			severity = "minor"
		}
		add(f.Start, f.Rule, severity, headline(f), f.Package, f.Func, f.Subject, f.Code)
	}
	return escape.WriteJSON(w, issues)
}
