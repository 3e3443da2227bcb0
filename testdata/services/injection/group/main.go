// A result object provides its fields, and the members of a group are built.
package main

import (
	"context"
	"net/http"

	"go.uber.org/fx"
	"poolvet.test/services/injection/api"
	"poolvet.test/services/injection/queue"
)

func main() {
	route := fx.Annotate(api.New, fx.As(new(http.Handler)), fx.ResultTags(`group:"routes"`))
	app := fx.New(fx.Provide(queue.NewResult, route), fx.Invoke(fx.Annotate(api.Routes, fx.ParamTags(`group:"routes"`)))) // want "requests feed"
	_ = app.Start(context.Background())
	select {}
}
