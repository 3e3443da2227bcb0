package main

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/poolvet/poolvet/executor"
)

const executorPath = "github.com/poolvet/poolvet/executor."

// A submit hands a task to an executor in one of the ways that it offers.
type submit func(context.Context, *executor.Executor, func(context.Context) error) error

var submits = map[string]submit{
	"Executor.Go": func(ctx context.Context, ex *executor.Executor, task func(context.Context) error) error {
		return ex.Go(ctx, task)
	},
	"Submit": func(ctx context.Context, ex *executor.Executor, task func(context.Context) error) error {
		_, err := executor.Submit(ctx, ex, func(ctx context.Context) (int, error) { return 0, task(ctx) })
		return err
	},
	"Group.Go": func(ctx context.Context, ex *executor.Executor, task func(context.Context) error) error {
		return ex.NewGroup(executor.RunAll).Go(ctx, task)
	},
}

func executors() []Answer {
	answers := []Answer{
		{executorPath + "New", "drops a task after QueueTimeout", expires()},
		{executorPath + "New", "refuses a blocked submit after SubmitTimeout", losesPatience()},
		{executorPath + "Group.Go", "finds room for the pool's own task", nested(executor.Block, submits["Group.Go"], context.Background()) == nil},
	}
	for name, submit := range submits {
		answers = append(answers,
			Answer{executorPath + name, "is never refused as a part", nested(executor.Reject, submit, nil) == nil},
			Answer{executorPath + name, "is dropped when its context ends", dropsCancelled(submit)})
	}
	return answers
}

func idle(context.Context) error { return nil }

// busy returns an executor whose one worker is taken until finish is called, which also shuts it down.
func busy(config executor.Config) (_ *executor.Executor, finish func()) {
	config.Name, config.MaxWorkers = "probe", 1
	if config.OnError == nil {
		config.OnError = func(context.Context, error) {}
	}
	ex, started, release := must(executor.New(config)), make(chan struct{}), make(chan struct{})
	check(ex.Go(context.Background(), func(context.Context) error { close(started); <-release; return nil }))
	<-started
	return ex, func() {
		close(release)
		check(ex.Shutdown(context.Background()))
	}
}

// nested returns what a submit gives when the only worker makes it, with the other context or else with its task's.
func nested(policy executor.Policy, submit submit, other context.Context) error {
	ex := must(executor.New(executor.Config{Name: "probe", MaxWorkers: 1, WhenFull: policy}))
	defer func() { check(ex.Shutdown(context.Background())) }()
	result := make(chan error, 1)
	check(ex.Go(context.Background(), func(ctx context.Context) error {
		if other != nil {
			ctx = other
		}
		result <- submit(ctx, ex, idle)
		return nil
	}))
	return <-result
}

func dropsCancelled(submit submit) bool {
	var ran atomic.Bool
	ex, finish := busy(executor.Config{QueueSize: 1})
	ctx, cancel := context.WithCancel(context.Background())
	err := submit(ctx, ex, func(context.Context) error { ran.Store(true); return nil })
	cancel()
	finish()
	return err == nil && !ran.Load()
}

func expires() bool {
	dropped := make(chan error, 1)
	ex, finish := busy(executor.Config{QueueSize: 1, QueueTimeout: time.Millisecond, OnError: func(_ context.Context, err error) { dropped <- err }})
	defer finish()
	return ex.Go(context.Background(), idle) == nil && errors.Is(<-dropped, executor.ErrQueueTimeout)
}

func losesPatience() bool {
	ex, finish := busy(executor.Config{WhenFull: executor.Block, SubmitTimeout: time.Millisecond})
	defer finish()
	return errors.Is(ex.Go(context.Background(), idle), executor.ErrFull)
}
