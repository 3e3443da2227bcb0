// Start returns when the requests have ended, so the pool can be stopped after it.
package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"os/signal"

	"github.com/alitto/pond"
	"github.com/labstack/echo/v5"
)

func main() {
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt)
	defer cancel()
	p := pond.New(4, 100)
	go http.ListenAndServe("127.0.0.1:0", http.NewServeMux()) // metrics
	e := echo.New()
	e.GET("/", func(c *echo.Context) error {
		p.Submit(func() { log.Print("x") })
		return nil
	})
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := (echo.StartConfig{Address: "127.0.0.1:0"}).Start(ctx, e); err != nil {
			log.Print(err)
		}
	}()
	<-done
	p.StopAndWait()
}
