// The pool calls its hook, which ends the caller's wait.
package probe

import (
	"context"
	"time"

	"github.com/poolvet/poolvet/executor"
)

func Probe(ctx context.Context) error {
	dropped, release := make(chan error, 1), make(chan struct{})
	ex, err := executor.New(executor.Config{Name: "probe", MaxWorkers: 1, QueueSize: 1, QueueTimeout: time.Millisecond,
		OnError: func(_ context.Context, err error) { dropped <- err }})
	if err != nil {
		return err
	}
	defer ex.Shutdown(ctx)
	defer close(release)
	if err := ex.Go(context.Background(), func(context.Context) error { <-release; return nil }); err != nil {
		return err
	}
	if err := ex.Go(context.Background(), func(context.Context) error { return nil }); err != nil {
		return err
	}
	return <-dropped
}
