// Spin returns after a signal and a shutdown, and the program then ends with work in its pool.
package main

import (
	"context"

	"github.com/alitto/pond"
	"github.com/cloudwego/hertz/pkg/app"
	"github.com/cloudwego/hertz/pkg/app/server"
)

func main() {
	drained := pond.New(4, 100)
	defer drained.StopAndWait()
	forgotten := pond.New(4, 100) // want "ends without waiting"
	h := server.Default()
	h.POST("/", func(context.Context, *app.RequestContext) {
		drained.Submit(func() {})
		forgotten.Submit(func() {})
	})
	h.Spin()
}
