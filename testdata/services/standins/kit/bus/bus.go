// Package bus is a framework of the company's own, with no pool in it.
package bus

//poolvet:consumer
type Listener func(event string)

var listeners []Listener

func On(l Listener) { listeners = append(listeners, l) }
