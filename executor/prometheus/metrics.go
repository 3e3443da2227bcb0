package prometheus

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/poolvet/poolvet/executor"
)

type metric struct {
	name, help string
	sample     sampler
}

// A sampler returns nil if there is nothing to export.
type sampler func(*prometheus.Desc) (prometheus.Metric, error)

func metricsOf(s executor.Stats) []metric {
	return []metric{
		{"core_workers", "Workers that stay when idle.", gauge(s.CoreWorkers)},
		{"max_workers", "Tasks that may run at once.", gauge(s.MaxWorkers)},
		{"queue_size", "Tasks that may wait for a worker.", gauge(s.QueueSize)},
		{"workers", "Live workers.", gauge(s.Workers)},
		{"idle_workers", "Workers with no task.", gauge(s.Idle)},
		{"running_tasks", "Tasks under way, on workers or on their submitters.", gauge(s.Running)},
		{"lent_places", "Running tasks that have lent their place.", gauge(s.Lent)},
		{"queued_tasks", "Tasks waiting for a worker.", gauge(s.Queued)},
		{"blocked_submitters", "Submitters waiting for room.", gauge(s.Blocked)},
		{"submitted_total", "Tasks accepted.", counter(s.Submitted)},
		{"succeeded_total", "Tasks that returned nil.", counter(s.Succeeded)},
		{"failed_total", "Tasks that returned an error or panicked.", counter(s.Failed)},
		{"panicked_total", "Failed tasks that panicked or called Goexit.", counter(s.Panicked)},
		{"dropped_total", "Tasks accepted but never started.", counter(s.Dropped)},
		{"rejected_total", "Submits that found no room.", counter(s.Rejected)},
		{"caller_ran_total", "Rejected tasks that ran outside the workers.", counter(s.CallerRan)},
		{"queue_wait_seconds", "Time from acceptance to start.", histogram(s.QueueWait)},
		{"run_time_seconds", "Time from start to end.", histogram(s.RunTime)},
	}
}

func gauge(n int) sampler      { return value(prometheus.GaugeValue, float64(n)) }
func counter(n uint64) sampler { return value(prometheus.CounterValue, float64(n)) }

func value(kind prometheus.ValueType, v float64) sampler {
	return func(desc *prometheus.Desc) (prometheus.Metric, error) {
		return prometheus.NewConstMetric(desc, kind, v)
	}
}

func histogram(h executor.Histogram) sampler {
	return func(desc *prometheus.Desc) (prometheus.Metric, error) {
		if h.Count == 0 {
			return nil, nil
		}
		buckets := map[float64]uint64{}
		for bound, total := range h.Buckets() {
			buckets[float64(bound)/1e9] = total
		}
		return prometheus.NewConstHistogram(desc, h.Count, h.Seconds, buckets)
	}
}
