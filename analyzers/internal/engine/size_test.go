package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/report"
)

// TestSizeHidesNoFault puts one fault after many correct look-alikes.
func TestSizeHidesNoFault(t *testing.T) {
	const (
		many    = 60
		imports = "package main\nimport (\"net/http\"; \"github.com/alitto/pond\"; \"github.com/gammazero/workerpool\")\nvar _ = pond.New\n"
		pool    = imports + "var pool, bounded = workerpool.New(4), pond.New(4, 4)\nfunc work() {}\n"
	)
	inMain := func(code string) sources { return sources{"app/main.go": code} }

	far := inMain(imports + "func main() { http.HandleFunc(\"/\", func(http.ResponseWriter, *http.Request) { p0.Go(func() {}) }) }\n")
	far["app/main.go"] = "package main\nimport \"poolvet.test/p0\"\n" + far["app/main.go"][len("package main\n"):]
	const distance = 20
	for i := range distance {
		far[fmt.Sprintf("p%d/p.go", i)] = fmt.Sprintf("package p%d\nimport next \"poolvet.test/p%d\"\nfunc Go(f func()) { next.Go(f) }\n", i, i+1)
	}
	far[fmt.Sprintf("p%d/p.go", distance)] = "package last\nimport \"github.com/gammazero/workerpool\"\nvar pool = workerpool.New(4)\nfunc Go(f func()) { pool.Submit(f) }\n"

	l := newLoader(t)
	for _, test := range []struct {
		name, rule string
		src        sources
	}{
		{"the last function of a command map", "unboundedqueue", inMain(pool +
			repeat(many, "func command%d() { bounded.Submit(func() { println(%d) }) }\n") +
			"func main() {\ncommands := map[string]func(){\n" + repeat(many, "\"%d\": command%[1]d, // before %d\n") +
			"\"last\": func() { pool.Submit(work) },\n}\n" +
			"http.HandleFunc(\"/\", func(_ http.ResponseWriter, r *http.Request) { commands[r.Host]() })\n}\n")},

		{"the last type of a command map", "unboundedqueue", inMain(pool + "type command interface{ Run() }\n" +
			repeat(many, "type command%d struct{}\nfunc (*command%[1]d) Run() { bounded.Submit(func() { println(%d) }) }\n") +
			"type last struct{}\nfunc (*last) Run() { pool.Submit(work) }\n" +
			"func main() {\ncommands := map[string]command{\n" + repeat(many, "\"%d\": &command%[1]d{}, // before %d\n") + "\"last\": &last{},\n}\n" +
			"http.HandleFunc(\"/\", func(_ http.ResponseWriter, r *http.Request) { commands[r.Host].Run() })\n}\n")},

		{"the last instance of a handler", "unboundedqueue", inMain(pool + "type handler struct{ pool interface{ Submit(func()) } }\n" +
			"func (h *handler) ServeHTTP(http.ResponseWriter, *http.Request) { h.pool.Submit(work) }\n" +
			"func main() {\n" + repeat(many, "http.Handle(\"/%d\", &handler{pond.New(4, %d)})\n") + "http.Handle(\"/\", &handler{pool})\n}\n")},

		{"the last caller of a costly function", "droppedresult", inMain(pool +
			"func costly(n int) bool {\n" + repeat(100, "if n == %d { bounded.Submit(func() { println(%d) }) }\n") + "return bounded.TrySubmit(work)\n}\n" +
			"func wrapper(n int) bool { return costly(n) }\n" +
			repeat(many, "func H%d(w http.ResponseWriter, r *http.Request) { if !wrapper(len(r.Host)) { w.WriteHeader(%d) } }\n") +
			"func Last(_ http.ResponseWriter, r *http.Request) { wrapper(len(r.Host)) }\n")},

		{"a pool many imports away", "unboundedqueue", far},
	} {
		t.Run(test.name, func(t *testing.T) {
			isAdvice := func(f report.Finding) bool { return f.Rule == "blockingsubmit" } // on the bounded look-alikes
			if findings := slices.DeleteFunc(l.load(t, test.src).findings(), isAdvice); len(findings) != 1 || findings[0].Rule != test.rule {
				t.Errorf("got %+v, want one %s", findings, test.rule)
			}
		})
	}
}
