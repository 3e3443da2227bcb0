// An interface comes from its one provider, and Run is an orderly shutdown.
package main

import (
	"go.uber.org/fx"
	"poolvet.test/services/injection/api"
	"poolvet.test/services/injection/queue"
)

func main() {
	fx.New(fx.Invoke(api.Route), fx.Provide(api.New, queue.NewRunner)).Run() // want "requests feed" "ends without waiting"
}
