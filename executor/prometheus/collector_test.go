//go:build go1.25

package prometheus_test

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"github.com/poolvet/poolvet/executor"
	executorprom "github.com/poolvet/poolvet/executor/prometheus"
)

func ExampleNewCollector() {
	ex, err := executor.New(executor.Config{Name: "export", MaxWorkers: 16, Metrics: true})
	if err != nil {
		panic(err)
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(executorprom.NewCollector(ex))

	for line := range strings.Lines(scrape(registry)) {
		if strings.HasPrefix(line, "executor_max_workers") {
			fmt.Print(line)
		}
	}
	// Output: executor_max_workers{executor="export"} 16
}

func scrape(registry *prometheus.Registry) string {
	w := httptest.NewRecorder()
	promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(w, httptest.NewRequest("GET", "/metrics", nil))
	return w.Body.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, c executor.Config) *executor.Executor {
	c.OnError = func(context.Context, error) {}
	ex, err := executor.New(c)
	must(t, err)
	t.Cleanup(func() { must(t, ex.Shutdown(context.Background())) })
	return ex
}

func TestScrape(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ex := start(t, executor.Config{Name: "a", CoreWorkers: 1, MaxWorkers: 2, QueueSize: 3, WhenFull: executor.Discard, Metrics: true})
		submit := func(times int, task func() error) {
			for range times {
				must(t, ex.Go(t.Context(), func(context.Context) error { return task() }))
				time.Sleep(time.Second)
			}
		}
		submit(4, func() error { time.Sleep(3 * time.Microsecond); return nil })
		submit(5, func() error { return errors.New("boom") })
		submit(1, func() error { panic("boom") })
		submit(12, func() error { <-t.Context().Done(); return nil })

		collector := executorprom.NewCollector(ex)
		registry := prometheus.NewPedanticRegistry()
		must(t, registry.Register(collector))
		text := scrape(registry)
		for name, value := range map[string]int{
			"core_workers": 1, "max_workers": 2, "queue_size": 3, "workers": 2, "idle_workers": 0,
			"running_tasks": 2, "lent_places": 0, "queued_tasks": 3, "blocked_submitters": 0,
			"submitted_total": 22, "succeeded_total": 4, "failed_total": 6, "panicked_total": 1,
			"dropped_total": 7, "rejected_total": 7, "caller_ran_total": 0,
			"queue_wait_seconds_count": 10, "run_time_seconds_count": 10,
		} {
			wantLine(t, text, fmt.Sprintf(`executor_%s{executor="a"} %d`, name, value))
		}
		wantLine(t, text, `executor_run_time_seconds_bucket{executor="a",le="2e-06"} 6`)
		wantLine(t, text, `executor_run_time_seconds_bucket{executor="a",le="4e-06"} 10`)
		if problems, err := testutil.CollectAndLint(collector); err != nil || len(problems) > 0 {
			t.Errorf("lint: %v, %v", problems, err)
		}
	})
}

func wantLine(t *testing.T, text, line string) {
	t.Helper()
	if !strings.Contains(text, line+"\n") {
		t.Errorf("%s is missing from:\n%s", line, text)
	}
}

func TestOneRegistryTakesEachNameOnce(t *testing.T) {
	registry := prometheus.NewPedanticRegistry()
	register := func(name string) error {
		return registry.Register(executorprom.NewCollector(start(t, executor.Config{Name: name, MaxWorkers: 1})))
	}
	must(t, register("a"))
	must(t, register("b"))
	if register("a") == nil {
		t.Error("registered one name twice")
	}
	text := scrape(registry)
	wantLine(t, text, `executor_max_workers{executor="a"} 1`)
	wantLine(t, text, `executor_max_workers{executor="b"} 1`)
	if strings.Contains(text, "_bucket") {
		t.Errorf("histograms without Config.Metrics:\n%s", text)
	}
}
