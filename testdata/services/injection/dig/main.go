// dig builds what a function takes when that is invoked.
package main

import (
	"go.uber.org/dig"
	"poolvet.test/services/injection/api"
	"poolvet.test/services/injection/queue"
)

func main() {
	c := dig.New()
	_ = c.Provide(api.New)
	_ = c.Provide(queue.NewRunner)
	_ = c.Invoke(api.Route) // want "requests feed"
	select {}
}
