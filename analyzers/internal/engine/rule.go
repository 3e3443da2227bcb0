package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// A Rule is a list of checks on the model, with the page that explains them.
type Rule struct {
	Name     string
	Summary  string // one line
	Doc      string // the rule's page, in Markdown
	Advisory bool   // off unless asked for

	checks []report.Check
}

var rules []*Rule

// Rules returns the rules linked into the program, by name.
func Rules() []*Rule { return slices.Clone(rules) }

// Default adds a rule that is on by default, and returns its analyzer.
// It panics unless the page starts with the rule's name as a heading, and then a summary of one line.
func Default(page string, checks ...report.Check) *analysis.Analyzer {
	return add(&Rule{checks: checks}, page)
}

// Advice adds a rule that is off unless asked for.
func Advice(page string, checks ...report.Check) *analysis.Analyzer {
	return add(&Rule{checks: checks, Advisory: true}, page)
}

func add(rule *Rule, page string) *analysis.Analyzer {
	body, err := rule.read(page)
	if err != nil {
		panic(err)
	}
	rules = append(rules, rule)
	slices.SortFunc(rules, func(x, y *Rule) int { return strings.Compare(x.Name, y.Name) })
	return reporting(rule.Name, body, func(name string) bool { return name == rule.Name }, report.Related)
}

var pageStart = regexp.MustCompile(`^# ([a-z]+)[ \t]*\n\s*(([^#\s].*)(?s:.*))$`)

// read takes the rule's name and summary from its page, and returns what follows the heading.
func (rule *Rule) read(page string) (body string, err error) {
	rule.Doc = strings.ReplaceAll(strings.TrimPrefix(page, "\ufeff"), "\r\n", "\n")
	parts := pageStart.FindStringSubmatch(rule.Doc)
	if parts == nil {
		first, _, _ := strings.Cut(rule.Doc, "\n")
		return "", fmt.Errorf(`the page that starts with %q needs "# name" in lower case, and then a line of summary`, first)
	}
	rule.Name, rule.Summary = parts[1], parts[3]
	return parts[2], nil
}

var policyItem = regexp.MustCompile(`(?m)^- \*\*(.+?)\*\*: `)

// Policies returns the names of the policies that the rule's page lists.
func (rule *Rule) Policies() (names []string) {
	_, section, _ := strings.Cut(rule.Doc, "\n## Policies\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, item := range policyItem.FindAllStringSubmatch(section, -1) {
		names = append(names, item[1])
	}
	return names
}
