package otel

import (
	"context"

	"go.opentelemetry.io/otel/metric"

	"github.com/poolvet/poolvet/executor"
)

// Register has provider observe ex. The metrics start with "executor." and carry
// the executor's name as "executor.name", and each collection reads one
// [executor.Stats]. Unregister once ex has shut down: until then provider keeps it.
//
// The API has no histogram that can be observed, so queue wait and run time are
// totals, to be divided by the tasks that succeeded or failed. They need
// [executor.Config.Metrics].
func Register(ex *executor.Executor, provider metric.MeterProvider) (metric.Registration, error) {
	meter, stats := provider.Meter(scopeName), ex.Stats()
	var instruments []metric.Observable
	for _, m := range measuresOf(stats) {
		instrument, err := m.instrument(meter)
		if err != nil {
			return nil, err
		}
		instruments = append(instruments, instrument)
	}
	attributes := metric.WithAttributes(nameKey.String(stats.Name))
	return meter.RegisterCallback(func(_ context.Context, o metric.Observer) error {
		for i, m := range measuresOf(ex.Stats()) {
			if m.kind != duration {
				o.ObserveInt64(instruments[i].(metric.Int64Observable), m.count, attributes)
			} else if m.count > 0 {
				o.ObserveFloat64(instruments[i].(metric.Float64Observable), m.seconds, attributes)
			}
		}
		return nil
	}, instruments...)
}

type kind int

const (
	level kind = iota
	total
	duration
)

type measure struct {
	name, unit, description string
	reading
}

type reading struct {
	kind    kind
	count   int64
	seconds float64
}

func measuresOf(s executor.Stats) []measure {
	now := func(n int) reading { return reading{kind: level, count: int64(n)} }
	soFar := func(n uint64) reading { return reading{kind: total, count: int64(n)} }
	spent := func(h executor.Histogram) reading { return reading{duration, int64(h.Count), h.Seconds} }
	return []measure{
		{"worker.core", "{worker}", "Workers that stay when idle.", now(s.CoreWorkers)},
		{"worker.limit", "{worker}", "Tasks that may run at once.", now(s.MaxWorkers)},
		{"worker.count", "{worker}", "Live workers.", now(s.Workers)},
		{"worker.idle", "{worker}", "Workers with no task.", now(s.Idle)},
		{"queue.limit", "{task}", "Tasks that may wait for a worker.", now(s.QueueSize)},
		{"task.queued", "{task}", "Tasks waiting for a worker.", now(s.Queued)},
		{"task.running", "{task}", "Tasks under way, on workers or on their submitters.", now(s.Running)},
		{"task.lending", "{task}", "Running tasks that have lent their place.", now(s.Lent)},
		{"submit.blocked", "{submit}", "Submitters waiting for room.", now(s.Blocked)},
		{"submit.rejected", "{submit}", "Submits that found no room.", soFar(s.Rejected)},
		{"task.submitted", "{task}", "Tasks accepted.", soFar(s.Submitted)},
		{"task.succeeded", "{task}", "Tasks that returned nil.", soFar(s.Succeeded)},
		{"task.failed", "{task}", "Tasks that returned an error or panicked.", soFar(s.Failed)},
		{"task.panicked", "{task}", "Failed tasks that panicked or called Goexit.", soFar(s.Panicked)},
		{"task.dropped", "{task}", "Tasks accepted but never started.", soFar(s.Dropped)},
		{"task.caller_ran", "{task}", "Rejected tasks that ran outside the workers.", soFar(s.CallerRan)},
		{"task.queue_time", "s", "Time from acceptance to start, over all tasks.", spent(s.QueueWait)},
		{"task.run_time", "s", "Time from start to end, over all tasks.", spent(s.RunTime)},
	}
}

func (m measure) instrument(meter metric.Meter) (metric.Observable, error) {
	name, unit, description := "executor."+m.name, metric.WithUnit(m.unit), metric.WithDescription(m.description)
	switch m.kind {
	case level:
		return meter.Int64ObservableUpDownCounter(name, unit, description)
	case total:
		return meter.Int64ObservableCounter(name, unit, description)
	}
	return meter.Float64ObservableCounter(name, unit, description)
}
