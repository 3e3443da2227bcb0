// Shutdown waits for the handlers.
package main

import (
	"log"
	"net/http"
	"os"
	"os/signal"

	"github.com/alitto/pond"
	"github.com/valyala/fasthttp"
)

func main() {
	p := pond.New(4, 100)
	go http.ListenAndServe("127.0.0.1:0", http.NewServeMux()) // pprof or metrics
	s := &fasthttp.Server{Handler: func(c *fasthttp.RequestCtx) {
		p.Submit(func() { log.Print("x") })
	}}
	go s.ListenAndServe("127.0.0.1:0")
	sig := make(chan os.Signal, 1)
	signal.Notify(sig, os.Interrupt)
	<-sig
	if err := s.Shutdown(); err != nil { // waits for every handler
		log.Print(err)
	}
	p.StopAndWait()
}
