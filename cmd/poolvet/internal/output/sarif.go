package output

import (
	"go/token"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/escape"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// selfRule describes the results that are about poolvet's own run.
var selfRule = &driver.Rule{
	Name:    driver.Self,
	Summary: "code could not be analysed, or a //poolvet: comment is malformed or no longer needed",
	Doc: "Code that could not be analysed has no other alerts until its cause is repaired.\n\n" +
		"Write `//poolvet:ignore RULE[,RULE] reason`, and remove it once it hides no finding.",
}

// SARIF writes a SARIF 2.1.0 log. It has no fingerprints, since GitHub's upload
// action adds the only kind that GitHub uses.
func SARIF(w io.Writer, r *Run) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "poolvet", Version: r.Version, InformationURI: "https://github.com/poolvet/poolvet"}
	ruleIndex := map[string]int{}
	for i, rule := range append(slices.Clip(r.Rules), selfRule) {
		ruleIndex[rule.Name] = i
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{
			ID:                   rule.Name,
			ShortDescription:     sarifText{Text: rule.Summary},
			FullDescription:      sarifText{Text: rule.Summary},
			Help:                 sarifText{Text: rule.Doc, Markdown: rule.Doc},
			DefaultConfiguration: sarifConfiguration{sarifLevel(rule.Advisory)},
		})
	}
	for _, f := range r.Findings {
		run.Results = append(run.Results, r.sarifResult(f, ruleIndex[f.Rule]))
	}

	// GitHub refuses every result of a run that failed, and by the standard a
	// notification of level "error" says that it did. So a failure is a result too.
	invocation := sarifInvocation{ExecutionSuccessful: true}
	for _, f := range r.Failures {
		note := sarifNotification{Level: "warning", Message: sarifMessage(describeFailure(f))}
		if f.Position.IsValid() {
			note.Locations = []sarifLocation{r.sarifLocation(f.Position, f.Position)}
			failure := check.Finding{Key: check.Key{Rule: driver.Self}, Start: f.Position, End: f.Position, Message: describeFailure(f)}
			run.Results = append(run.Results, r.sarifResult(failure, ruleIndex[driver.Self]))
		}
		invocation.Notifications = append(invocation.Notifications, note)
	}
	run.Invocations = []sarifInvocation{invocation}
	return escape.WriteJSON(w, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

func sarifLevel(advisory bool) string {
	if advisory {
		return "note"
	}
	return "error"
}

func (r *Run) sarifResult(f check.Finding, ruleIndex int) sarifResult {
	place := r.sarifLocation(f.Start, f.End)
	result := sarifResult{
		RuleID:    f.Rule,
		RuleIndex: ruleIndex,
		Level:     sarifLevel(r.IsAdvice(f)),
		Message:   sarifMessage(f.Message),
		Locations: []sarifLocation{place},
	}
	if len(f.Trail) > 0 {
		var flow sarifThreadFlow
		for _, step := range f.Trail {
			at := r.sarifLocation(step.Position, step.Position)
			at.Message = sarifMessage(step.Message)
			flow.Locations = append(flow.Locations, sarifFlowStep{at})
		}
		result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{flow}}}
	}
	if f.Fix != nil {
		change := sarifChange{Artifact: r.sarifArtifact(f.Fix.File)}
		for _, e := range f.Fix.Edits {
			change.Replacements = append(change.Replacements, sarifReplacement{r.sarifRegion(e.Start, e.End), sarifText{Text: e.Text}})
		}
		result.Fixes = []sarifFix{{sarifMessage(f.Fix.Message), []sarifChange{change}}}
	}
	return result
}

// In a SARIF message braces hold placeholders, and Go such as "tasks[i](ctx)" is a link.
var sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

func sarifMessage(text string) sarifText { return sarifText{Text: sarifEscapes.Replace(text)} }

// sarifLocation covers at most the first line, since GitHub shows an alert on a
// pull request only if all its lines are in the diff.
func (r *Run) sarifLocation(start, end token.Position) sarifLocation {
	if end.Line != start.Line || end.Column <= start.Column {
		_, rest, _ := r.Tree.Split(start)
		end = start
		end.Column = max(start.Column, 1) + len(rest)
	}
	return sarifLocation{Physical: sarifPhysical{r.sarifArtifact(start.Filename), r.sarifRegion(start, end)}}
}

func (r *Run) sarifRegion(start, end token.Position) sarifRegion {
	return sarifRegion{start.Line, r.Tree.UTF16Column(start), end.Line, r.Tree.UTF16Column(end)}
}

func (r *Run) sarifArtifact(file string) sarifArtifact {
	path := r.Tree.RepoPath(file)
	if filepath.IsAbs(path) {
		return sarifArtifact{(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()}
	}
	// A colon in the first segment would end a scheme.
	return sarifArtifact{strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")}
}
