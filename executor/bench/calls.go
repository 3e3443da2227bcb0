package main

import (
	"context"
	"errors"
	"slices"
	"time"

	pond2 "github.com/alitto/pond/v2"
	"github.com/panjf2000/ants/v2"
	"github.com/sourcegraph/conc/iter"
	"golang.org/x/sync/errgroup"

	"github.com/poolvet/poolvet/executor"
)

const callWorkers = 8

// request stands for a request's context, which can be cancelled.
var request, _ = context.WithCancel(context.Background()) //nolint:govet // lives as long as the process

func otherCalls() table {
	pond := libraries[slices.IndexFunc(libraries, func(l library) bool { return l.name == "pond2" })]
	tiny := throughput(1, callWorkers, func() {})
	return table{title: "Other calls", rows: []row{
		tiny.row("Go, cancellable context", []library{{subject, openExecutor(request, executor.Config{})}, pond}),
		tiny.row("Go, metrics on", []library{{subject, openExecutor(request, executor.Config{Metrics: true})}, pond}),
		refusal(),
		futures(context.Background(), "Submit and Wait", 1),
		futures(request, "Submit and Wait, cancellable context", 1),
		futures(request, "Submit 256 then Wait, per task", 256),
		groups("Group of 8, per task", 8),
		groups("Group of 256, per task", 256),
		maps("Map of 256 tiny items, per item", func() {}),
		maps("Map of 256 items of 10 µs, per item", compute(10*time.Microsecond)),
		stats(),
		tuning(),
		lifetime(),
	}}
}

// onExecutor times the operation that prepare returns, which stands for size
// operations of the table.
func onExecutor(size int, prepare func(*executor.Executor) func()) contender {
	return contender{subject, func(n int) float64 {
		ex, stop := newExecutor(callWorkers, executor.Config{})
		defer stop()
		return batches(n, size, prepare(ex))
	}}
}

func onPond(size int, prepare func(pond2.Pool) func()) contender {
	return contender{"pond2", func(n int) float64 {
		p := newPond2(callWorkers)
		defer p.StopAndWait()
		return batches(n, size, prepare(p))
	}}
}

func onResultPond(size int, prepare func(pond2.ResultPool[int]) func()) contender {
	return contender{"pond2", func(n int) float64 {
		p := pond2.NewResultPool[int](callWorkers, pond2.WithQueueSize(queueSize))
		defer p.StopAndWait()
		return batches(n, size, prepare(p))
	}}
}

func onAnts(prepare func(*ants.Pool) func()) contender {
	return contender{"ants", func(n int) float64 {
		p := newAnts(callWorkers, ants.WithNonblocking(true))
		defer p.Release()
		return repeat(n, prepare(p))
	}}
}

func batches(n, size int, batch func()) float64 {
	return repeat(max(1, n/size), batch) / float64(size)
}

func ignoring[T any](_ T, err error) { check(err) }

func nothing(context.Context) error { return nil }

func refusal() row {
	// saturate fills a pool, then times n refusals.
	saturate := func(n int, try func(task func()) bool) float64 {
		gate := make(chan struct{})
		defer close(gate)
		task := func() { <-gate }
		for try(task) {
		}
		return repeat(n, func() {
			if try(task) { //poolvet:ignore droppedresult the refusal is what is timed
				check(errors.New("a full pool took a task"))
			}
		})
	}
	return row{"TryGo, refused", []contender{
		{subject, func(n int) float64 {
			ex, stop := newExecutor(callWorkers, executor.Config{})
			defer stop()
			var held func()
			adapted := func(context.Context) error { held(); return nil }
			return saturate(n, func(task func()) bool {
				if held == nil {
					held = task
				}
				return ex.TryGo(request, adapted) == nil
			})
		}},
		{"pond2", func(n int) float64 {
			p := pond2.NewPool(callWorkers, pond2.WithQueueSize(queueSize), pond2.WithNonBlocking(true))
			defer p.StopAndWait()
			return saturate(n, func(task func()) bool { return p.Go(task) == nil })
		}},
		{"ants", func(n int) float64 {
			p := newAnts(callWorkers, ants.WithNonblocking(true))
			defer p.Release()
			return saturate(n, func(task func()) bool { return p.Submit(task) == nil })
		}},
	}}
}

// submitThenWait returns a batch that submits size futures and waits for each.
func submitThenWait[F any](size int, submit func() F, wait func(F) (int, error)) func() {
	pending := make([]F, size)
	return func() {
		for i := range pending {
			pending[i] = submit()
		}
		for _, f := range pending {
			ignoring(wait(f))
		}
	}
}

func futures(ctx context.Context, name string, size int) row {
	return row{name, []contender{
		onExecutor(size, func(ex *executor.Executor) func() {
			return submitThenWait(size, func() *executor.Future[int] {
				f, err := executor.Submit(ctx, ex, func(context.Context) (int, error) { return 1, nil })
				check(err)
				return f
			}, func(f *executor.Future[int]) (int, error) { return f.Wait(ctx) })
		}),
		onResultPond(size, func(p pond2.ResultPool[int]) func() {
			return submitThenWait(size, func() pond2.ResultTask[int] {
				return p.SubmitErr(func() (int, error) { return 1, nil })
			}, pond2.ResultTask[int].Wait)
		}),
	}}
}

func groups(name string, size int) row {
	task := func() error { return nil }
	return row{name, []contender{
		onExecutor(size, func(ex *executor.Executor) func() {
			return func() {
				g := ex.NewGroup(executor.CancelOnError)
				for range size {
					check(g.Go(request, nothing))
				}
				ignoring(g.Wait(request))
			}
		}),
		onPond(size, func(p pond2.Pool) func() {
			return func() {
				g := p.NewGroupContext(request)
				defer g.Stop()
				for range size {
					g.SubmitErr(task)
				}
				check(g.Wait())
			}
		}),
		{"errgroup", func(n int) float64 {
			return batches(n, size, func() {
				g, _ := errgroup.WithContext(request)
				g.SetLimit(callWorkers)
				for range size {
					g.Go(task)
				}
				check(g.Wait())
			})
		}},
	}}
}

func maps(name string, work func()) row {
	items := make([]int, 256)
	double := func(item int) (int, error) {
		work()
		return 2 * item, nil
	}
	return row{name, []contender{
		onExecutor(len(items), func(ex *executor.Executor) func() {
			return func() {
				ignoring(executor.Map(request, ex, items, func(_ context.Context, item int) (int, error) { return double(item) }))
			}
		}),
		onResultPond(len(items), func(p pond2.ResultPool[int]) func() {
			return func() {
				g := p.NewGroupContext(request)
				defer g.Stop()
				for _, item := range items {
					g.SubmitErr(func() (int, error) { return double(item) })
				}
				ignoring(g.Wait())
			}
		}),
		{"conc", func(n int) float64 {
			mapper := iter.Mapper[int, int]{MaxGoroutines: callWorkers}
			return batches(n, len(items), func() {
				ignoring(mapper.MapErr(items, func(item *int) (int, error) { return double(*item) }))
			})
		}},
	}}
}

func stats() row {
	return row{"Stats", []contender{
		onExecutor(1, func(ex *executor.Executor) func() {
			return func() { ex.Stats() }
		}),
		onPond(1, func(p pond2.Pool) func() {
			return func() {
				_ = uint64(p.RunningWorkers()) + uint64(p.MaxConcurrency()) + p.WaitingTasks() +
					p.SubmittedTasks() + p.SuccessfulTasks() + p.FailedTasks() + p.DroppedTasks()
			}
		}),
	}}
}

func tuning() row {
	alternate := func(resize func(int)) func() {
		size := callWorkers
		return func() {
			size ^= 1
			resize(size)
		}
	}
	return row{"Tune", []contender{
		onExecutor(1, func(ex *executor.Executor) func() {
			return alternate(func(size int) { check(ex.Tune(func(l *executor.Limits) { l.MaxWorkers = size })) })
		}),
		onPond(1, func(p pond2.Pool) func() { return alternate(p.Resize) }),
		onAnts(func(p *ants.Pool) func() { return alternate(p.Tune) }),
	}}
}

func lifetime() row {
	peers := slices.DeleteFunc(slices.Clone(libraries), func(l library) bool {
		return !slices.Contains([]string{subject, "pond2", "ants"}, l.name)
	})
	return shape(func(l library, n int) float64 {
		return repeat(n, func() {
			submit, stop := l.open(callWorkers, func() {})
			submit()
			stop()
		})
	}).row("New, one task, Shutdown", peers)
}
