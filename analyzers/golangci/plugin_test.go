package golangci

import (
	"strings"
	"testing"

	"github.com/poolvet/poolvet/analyzers/driver"
)

type settings = map[string]any

func TestSettingsChooseRules(t *testing.T) {
	for _, tt := range []struct {
		settings                      settings
		poolleak, poolsize, losttrace bool
	}{
		{nil, true, false, false},
		{settings{"advisory": true}, true, true, true},
		{settings{"enable": []string{"poolsize"}, "disable": []string{"poolleak"}}, false, true, false},
		{settings{"advisory": true, "disable": []string{"poolsize"}}, true, false, true},
	} {
		p, err := New(tt.settings)
		if err != nil {
			t.Fatal(err)
		}
		if on := p.(plugin).enabled; on["poolleak"] != tt.poolleak || on["poolsize"] != tt.poolsize || on["losttrace"] != tt.losttrace {
			t.Errorf("%v enables %v", tt.settings, on)
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, s := range map[string]settings{
		`no rule "leak"`:            {"disable": []string{"leak"}},
		"both enabled and disabled": {"enable": []string{"poolleak"}, "disable": []string{"poolleak"}},
		`unknown field "advice"`:    {"advice": true},
	} {
		if _, err := New(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want an error with %q", s, err, want)
		}
	}
}

func TestANewerGoAsksForARebuild(t *testing.T) {
	if _, err := (plugin{}).BuildAnalyzers(); err != nil {
		t.Fatal(err)
	}
	defer func(was string) { driver.BuiltWith = was }(driver.BuiltWith)
	driver.BuiltWith = "go1.21.0"
	if _, err := (plugin{}).BuildAnalyzers(); err == nil || !strings.Contains(err.Error(), "rebuild poolvet") {
		t.Errorf("got %v", err)
	}
}
