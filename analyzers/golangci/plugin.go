// Package golangci registers poolvet as a module plugin of golangci-lint v2.
// See docs/golangci-lint.md.
package golangci

import (
	"fmt"
	"os/exec"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/analyzers/driver"
)

func init() { register.Plugin("poolvet", New) }

// Settings are what linters.settings.custom.poolvet.settings may hold.
type Settings struct {
	Advisory bool     `json:"advisory"` // run every rule that gives advice
	Enable   []string `json:"enable"`   // rules to run besides the default ones
	Disable  []string `json:"disable"`
}

// New returns the plugin for settings that decode into [Settings].
func New(settings any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[Settings](settings)
	if err != nil {
		return nil, err
	}
	enabled, err := s.enabledRules()
	return plugin{enabled}, err
}

func (s Settings) enabledRules() (map[string]bool, error) {
	enabled := map[string]bool{}
	for _, rule := range driver.Rules() {
		enabled[rule.Name] = s.Advisory || !rule.Advisory
	}
	for _, name := range slices.Concat(s.Enable, s.Disable) {
		on, off := slices.Contains(s.Enable, name), slices.Contains(s.Disable, name)
		if _, known := enabled[name]; !known {
			return nil, fmt.Errorf("there is no rule %q; poolvet explain lists them", name)
		} else if on && off {
			return nil, fmt.Errorf("the rule %s is both enabled and disabled", name)
		}
		enabled[name] = on
	}
	enabled[driver.Self] = true
	return enabled, nil
}

type plugin struct{ enabled map[string]bool }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	goVersion, err := exec.Command("go", "env", "GOVERSION").Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	if err := driver.CheckGo(string(goVersion)); err != nil {
		return nil, fmt.Errorf("%w, by running golangci-lint custom again", err)
	}
	return []*analysis.Analyzer{analyzers.Combined(func(rule string) bool { return p.enabled[rule] })}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
