// Stop waits for the handlers only with WaitForHandlers.
package main

import (
	"net"
	"os"
	"os/signal"

	"github.com/alitto/pond"
	"google.golang.org/grpc"
)

var listener net.Listener

func main() {
	p := pond.New(4, 100)
	s := grpc.NewServer(grpc.WaitForHandlers(false), grpc.UnknownServiceHandler(func(any, grpc.ServerStream) error {
		p.Submit(func() {}) // want "shutdown"
		return nil
	}))
	go s.Serve(listener)
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)
	<-interrupt
	s.Stop()
	p.StopAndWait()
}
