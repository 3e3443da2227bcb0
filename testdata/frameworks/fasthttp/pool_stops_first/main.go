// The pool is stopped while the server still serves.
package main

import (
	"log"
	"os"
	"os/signal"

	"github.com/alitto/pond"
	"github.com/valyala/fasthttp"
)

func main() {
	p := pond.New(4, 100)
	s := &fasthttp.Server{Handler: func(c *fasthttp.RequestCtx) {
		p.Submit(func() { log.Print("x") }) // want "shutdown"
	}}
	go s.ListenAndServe("127.0.0.1:0")
	sig := make(chan os.Signal, 1)
	signal.Notify(sig, os.Interrupt)
	<-sig
	p.StopAndWait() // too early
	s.Shutdown()
}
