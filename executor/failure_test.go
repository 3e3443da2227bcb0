//go:build go1.25

package executor_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"log/slog"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/poolvet/poolvet/executor"
)

func explode(context.Context) error { panic(errBoom) }

func exit(context.Context) error {
	runtime.Goexit()
	return nil
}

func TestFailuresReachOnError(t *testing.T) {
	for name, test := range map[string]struct {
		task     func(context.Context) error
		want     error
		panicked uint64
	}{
		"fail":    {fail, errBoom, 0},
		"explode": {explode, errBoom, 1},
		"exit":    {exit, executor.ErrGoexit, 1},
	} {
		bubble(t, name, func(t *testing.T) {
			ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 1})
			must(t, ex.Go(background, test.task))
			must(t, ex.call(background, nothing))
			ex.wantReports(test.want)
			s := ex.stats()
			equal(t, "Failed", s.Failed, 1)
			equal(t, "Panicked", s.Panicked, test.panicked)
			equal(t, "Workers", s.Workers, 1)

			err := ex.call(background, test.task)
			wantErr(t, err, test.want)
			if test.panicked == 0 {
				ex.wantReports(test.want)
				return
			}
			ex.wantReports(test.want, test.want) // a panic does not wait to be read
			if p := new(executor.PanicError); !errors.As(err, &p) || !strings.Contains(p.Error(), "executor_test."+name) {
				t.Errorf("error lacks the task's stack: %v", err)
			}
		})
	}
}

// captureLog diverts slog's default logger. Read it after a shutdown.
func captureLog(t *testing.T) *bytes.Buffer {
	text := new(bytes.Buffer)
	divertLog(t, text)
	return text
}

func divertLog(t *testing.T, w io.Writer) {
	logger, flags := slog.Default(), log.Flags()
	slog.SetDefault(slog.New(slog.NewTextHandler(w, nil)))
	t.Cleanup(func() {
		slog.SetDefault(logger)
		log.SetOutput(os.Stderr)
		log.SetFlags(flags)
	})
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestDefaultOnErrorLogs(t *testing.T) {
	text := captureLog(t)
	ex, err := executor.New(executor.Config{Name: "export", MaxWorkers: 2})
	must(t, err)
	must(t, ex.Go(background, fail))
	must(t, ex.Go(background, explode))
	must(t, ex.Shutdown(background))
	wantText(t, text.String(), "level=ERROR", "executor=export error=boom", "executor_test.explode")
}

func TestBrokenOnErrorLosesNothing(t *testing.T) {
	for name, hook := range map[string]func(context.Context) error{"panic": explode, "Goexit": exit} {
		bubble(t, name, func(t *testing.T) {
			text := captureLog(t)
			var calls atomic.Int32
			ex := start(t, executor.Config{MaxWorkers: 1, QueueSize: 3, OnError: func(ctx context.Context, _ error) {
				calls.Add(1)
				t.Error("hook returned", hook(ctx))
			}})
			must(t, ex.Go(background, fail))
			must(t, ex.Go(background, explode))
			must(t, ex.call(background, nothing))

			ex.hold(4)
			async(func() error { return ex.ShutdownNow(background) })
			equal(t, "calls", calls.Load(), 5)
			equal(t, "lines logged", strings.Count(text.String(), "OnError did not return"), 5)
		})
	}
}

func TestBadArguments(t *testing.T) {
	ex := start(t, executor.Config{MaxWorkers: 1})
	var noContext context.Context
	second := func(_ any, err error) error { return err }
	for want, errs := range map[string][]error{
		"nil context": {
			ex.Go(noContext, nothing),
			second(executor.Submit(noContext, ex.Executor, answer)),
			second(ex.submit(background, nothing).Wait(noContext)),
			ex.NewGroup(executor.RunAll).Go(noContext, nothing),
			second(ex.NewGroup(executor.RunAll).Wait(noContext)),
			second(executor.Map(noContext, ex.Executor, []int{1}, double)),
			ex.Shutdown(noContext),
		},
		"nil function": {
			ex.Go(background, nil),
			second(executor.Submit[int](background, ex.Executor, nil)),
			ex.NewGroup(executor.RunAll).Go(background, nil),
			second(executor.Map[int, int](background, ex.Executor, []int{1}, nil)),
			ex.Tune(nil),
		},
	} {
		for i, err := range errs {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("call %d with a %s returned %v", i, want, err)
			}
		}
	}
}
