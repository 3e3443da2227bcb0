//go:build go1.25

package otel_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/poolvet/poolvet/executor"
	executorotel "github.com/poolvet/poolvet/executor/otel"
)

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

func TestEachTaskHasASpan(t *testing.T) {
	recorder := tracetest.NewSpanRecorder()
	provider := sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder))
	ex := start(t, executor.Config{Name: "export", MaxWorkers: 1, QueueSize: 3, Around: executorotel.Around("export", provider)})

	ctx, request := provider.Tracer("test").Start(t.Context(), "request")
	must(t, ex.Go(ctx, func(context.Context) error { return errors.New("boom") }))
	must(t, ex.Go(ctx, func(context.Context) error { panic("boom") }))
	must(t, ex.Go(ctx, func(ctx context.Context) error {
		_, err := executor.Map(ctx, ex, []int{1, 2}, func(context.Context, int) (int, error) { return 0, nil })
		return err
	}))
	must(t, ex.Shutdown(t.Context()))

	spans := recorder.Ended()
	parents := map[string]string{request.SpanContext().SpanID().String(): "request", spans[len(spans)-1].SpanContext().SpanID().String(): "task"}
	var got []string
	for _, s := range spans {
		got = append(got, fmt.Sprintf("%s of %s in %s: %v, %d events",
			s.Name(), s.Attributes()[0].Value.AsString(), parents[s.Parent().SpanID().String()], s.Status(), len(s.Events())))
	}
	if want := []string{
		"export task of export in request: {Error boom}, 1 events",
		"export task of export in request: {Error task panicked}, 0 events",
		"export task of export in task: {Unset }, 0 events",
		"export task of export in task: {Unset }, 0 events",
		"export task of export in request: {Unset }, 0 events",
	}; !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if s := ex.Stats(); s.Panicked != 1 || s.Failed != 2 {
		t.Errorf("the executor saw %d failures and %d panics", s.Failed, s.Panicked)
	}
}

// collect returns each executor's values, by metric. Counters end in "+".
func collect(t *testing.T, reader sdkmetric.Reader) map[string]map[string]float64 {
	var data metricdata.ResourceMetrics
	must(t, reader.Collect(t.Context(), &data))
	values := map[string]map[string]float64{}
	for _, scope := range data.ScopeMetrics {
		for _, m := range scope.Metrics {
			addPoints[int64](values, m)
			addPoints[float64](values, m)
		}
	}
	return values
}

func addPoints[N int64 | float64](values map[string]map[string]float64, m metricdata.Metrics) {
	sum, _ := m.Data.(metricdata.Sum[N])
	if sum.IsMonotonic {
		m.Name += "+"
	}
	for _, point := range sum.DataPoints {
		name, _ := point.Attributes.Value("executor.name")
		if values[name.AsString()] == nil {
			values[name.AsString()] = map[string]float64{}
		}
		values[name.AsString()][m.Name] = math.Round(float64(point.Value))
	}
}

func TestMetrics(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader := sdkmetric.NewManualReader()
		provider := sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader))
		a := start(t, executor.Config{Name: "a", CoreWorkers: 1, MaxWorkers: 2, QueueSize: 3, WhenFull: executor.Discard, Metrics: true})
		registration, err := executorotel.Register(a, provider)
		must(t, err)
		_, err = executorotel.Register(start(t, executor.Config{Name: "b", MaxWorkers: 9}), provider)
		must(t, err)

		submit := func(times int, task func() error) {
			for range times {
				must(t, a.Go(t.Context(), func(context.Context) error { return task() }))
				time.Sleep(time.Minute)
			}
		}
		submit(4, func() error { time.Sleep(2 * time.Second); return nil })
		submit(5, func() error { return errors.New("boom") })
		submit(1, func() error { panic("boom") })
		submit(12, func() error { <-t.Context().Done(); return nil })

		got := collect(t, reader)
		if want := (map[string]float64{
			"executor.worker.core": 1, "executor.worker.limit": 2, "executor.worker.count": 2, "executor.worker.idle": 0,
			"executor.queue.limit": 3, "executor.task.queued": 3, "executor.task.running": 2, "executor.task.lending": 0,
			"executor.submit.blocked": 0, "executor.submit.rejected+": 7, "executor.task.submitted+": 22,
			"executor.task.succeeded+": 4, "executor.task.failed+": 6, "executor.task.panicked+": 1, "executor.task.dropped+": 7,
			"executor.task.caller_ran+": 0, "executor.task.queue_time+": 0, "executor.task.run_time+": 8,
		}); !maps.Equal(got["a"], want) {
			t.Errorf("got  %v\nwant %v", got["a"], want)
		}
		if _, timed := got["b"]["executor.task.run_time+"]; timed || got["b"]["executor.worker.limit"] != 9 {
			t.Errorf("the second executor, which has no Config.Metrics: %v", got["b"])
		}
		must(t, registration.Unregister())
		if got := collect(t, reader); got["a"] != nil || got["b"] == nil {
			t.Errorf("after the first is unregistered: %v", got)
		}
	})
}
