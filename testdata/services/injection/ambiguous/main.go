// Which of two providers a tag picks is not known.
package main

import (
	"go.uber.org/fx"
	"poolvet.test/services/injection/api"
	"poolvet.test/services/injection/queue"
)

func main() {
	fx.New(
		fx.Provide(fx.Annotate(queue.NewRunner, fx.ResultTags(`name:"slow"`)), queue.NewInline, api.New),
		fx.Invoke(api.Route),
	).Run()
}
