package report

import (
	"slices"
	"strings"
	"testing"
)

func FuzzParseIgnore(f *testing.F) {
	for _, rest := range []string{
		"", "ignore", "ignore poolleak", "ignore poolleak why", "ignore\tpoolleak,shutdown why not", "ignore poolleak, shutdown why",
		"ignore poolleak,", "ignore , , why", "ignore other why", "ignore poolleak // why", "ignored poolleak why", "ignore\u00a0poolleak \xff",
		"ignore-file poolleak why", "ignore-package all why", "ignore all why", "ignore-files all why", "ignore-file all",
	} {
		f.Add(rest)
	}
	known := []string{"poolleak", "shutdown"}
	f.Fuzz(func(t *testing.T, rest string) {
		text := commentPrefix + rest
		rules, err := parseIgnore(text, known)
		if (err == nil) == (len(rules) == 0) {
			t.Fatalf("%q gives %q and %v, want rules or an error", text, rules, err)
		}
		if err != nil {
			if strings.ContainsAny(err.Error(), "\r\n") {
				t.Errorf("%q gives an error of more than one line: %q", text, err)
			}
			return
		}
		comment := strings.Fields(text)[0]
		isKnown := func(rule string) bool {
			return slices.Contains(known, rule) || rule == AllRules && comment != ignoreComment
		}
		if slices.ContainsFunc(rules, func(rule string) bool { return !isKnown(rule) }) {
			t.Errorf("%q gives %q, which are not all known", text, rules)
		}
		reason, ok := strings.CutPrefix(strings.Join(strings.Fields(text), ""), comment+strings.Join(rules, ","))
		if !ok || reason == "" {
			t.Errorf("%q is accepted, but is not the rules %q and a reason", text, rules)
		}
	})
}
