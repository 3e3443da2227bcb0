// A provider that is replaced no longer says what the type is.
package main

import (
	"go.uber.org/fx"
	"poolvet.test/services/injection/api"
	"poolvet.test/services/injection/queue"
)

type discard struct{}

func (discard) Run(func()) {}

func main() {
	inline := fx.Annotate(discard{}, fx.As(new(queue.Runner)))
	fx.New(fx.Provide(queue.NewRunner, api.New), fx.Replace(inline), fx.Invoke(api.Route)).Run()
}
