// What is given to a marked type is a handler or a consumer. A function that only has the same signature is neither.
package main

import (
	"context"

	"github.com/alitto/pond"
	"github.com/gammazero/workerpool"
	"poolvet.test/comments/types/rpc"
	"poolvet.test/rules/remote"
)

var (
	p              = pond.New(4, 100)
	events, orders = workerpool.New(4), workerpool.New(4)
)

func routed(ctx context.Context) error {
	p.Submit(func() { _ = remote.Call(ctx, "a") }) // want "taskcontext"
	return nil
}

func Plain(ctx context.Context) error {
	p.Submit(func() { _ = remote.Call(ctx, "a") })
	return nil
}

type service struct{}

func (service) Serve(ctx context.Context) error {
	p.Submit(func() { _ = remote.Call(ctx, "a") }) // want "taskcontext"
	return nil
}

func (service) Warm(ctx context.Context) error {
	p.Submit(func() { _ = remote.Call(ctx, "a") })
	return nil
}

type listener struct{}

func (listener) OnEvent(string) {
	events.Submit(func() {}) // want "a stream feeds"
}

//poolvet:consumer
func OnOrder(ctx context.Context) {
	orders.Submit(func() { _ = remote.Call(ctx, "a") }) // want "a stream feeds"
}

// Nobody waits for a consumer, so it may run a task itself.
//
//poolvet:consumer
func OnRefund() {
	if task := func() { remote.Notify("a") }; !p.TrySubmit(task) {
		task()
	}
}

func main() {
	rpc.Route("/", routed)
	rpc.Mount(service{})
	rpc.Listen(listener{})
	select {}
}
