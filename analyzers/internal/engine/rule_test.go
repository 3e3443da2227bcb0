package engine

import (
	"strings"
	"testing"
)

func TestPageGivesNameAndSummary(t *testing.T) {
	for name, page := range map[string]string{
		"plain":          "# tidy\n\nfinds a mess\n\nMore.\n",
		"no blank line":  "# tidy\nfinds a mess\n\nMore.\n",
		"CRLF and a BOM": "\ufeff# tidy\r\n\r\nfinds a mess\r\n\r\nMore.\r\n",
	} {
		var rule Rule
		body, err := rule.read(page)
		if err != nil || rule.Name != "tidy" || rule.Summary != "finds a mess" || body != "finds a mess\n\nMore.\n" {
			t.Errorf("%s: got %q, %q, %q, %v", name, rule.Name, rule.Summary, body, err)
		}
	}
}

func TestMalformedPageIsRefused(t *testing.T) {
	for _, page := range []string{"", "tidy\n\nfinds a mess\n", "# Tidy up\n\nfinds a mess\n", "# tidy\n", "# tidy\n\n## When it fires\n"} {
		if _, err := new(Rule).read(page); err == nil || !strings.Contains(err.Error(), "# name") {
			t.Errorf("%q: got %v, want an error that says what a page needs", page, err)
		}
	}
}
