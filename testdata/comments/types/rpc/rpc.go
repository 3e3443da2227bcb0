// Package rpc is an in-house framework, declared by a comment on each of its types.
package rpc

import "context"

//poolvet:handler
type Func func(context.Context) error

type Service interface {
	//poolvet:handler
	Serve(context.Context) error
	Warm(context.Context) error
}

type Listener interface {
	//poolvet:consumer
	OnEvent(name string)
}

var (
	routes    = map[string]Func{}
	services  []Service
	listeners []Listener
)

func Route(path string, f Func) { routes[path] = f }
func Mount(s Service)           { services = append(services, s) }
func Listen(l Listener)         { listeners = append(listeners, l) }
