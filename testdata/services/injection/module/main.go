// A provider is found in another package's module, through As and a parameter object. Its hook drains the pool.
package main

import (
	"go.uber.org/fx"
	"poolvet.test/services/injection/api"
	"poolvet.test/services/injection/queue"
)

func main() {
	fx.New(queue.Module, fx.Provide(api.FromParams), fx.Invoke(api.Route)).Run() // want "requests feed"
}
