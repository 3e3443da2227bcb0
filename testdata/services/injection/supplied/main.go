// A value that is supplied is a provider.
package main

import (
	"context"

	"go.uber.org/fx"
	"poolvet.test/services/injection/api"
	"poolvet.test/services/injection/queue"
)

func main() {
	runner := queue.NewRunner() // want "requests feed"
	_ = fx.New(fx.Supply(fx.Annotate(runner, fx.As(new(queue.Runner)))), fx.Provide(api.New), fx.Invoke(api.Route)).Start(context.Background())
	select {}
}
