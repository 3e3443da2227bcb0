// Close does not wait for the handlers, so one can submit after the stop.
package main

import (
	"log"
	"net/http"
	"os"
	"os/signal"

	"github.com/alitto/pond"
)

func main() {
	p := pond.New(4, 100)
	s := &http.Server{Addr: "127.0.0.1:0", Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.Submit(func() { log.Print("x") }) // want "shutdown"
	})}
	go s.ListenAndServe()
	sig := make(chan os.Signal, 1)
	signal.Notify(sig, os.Interrupt)
	<-sig
	s.Close() // does not wait for handlers
	p.StopAndWait()
}
