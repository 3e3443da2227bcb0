//go:build pond25

package main

import "github.com/alitto/pond/v2"

var subjects = []subject{
	madeByPond(call(pond.NewPool, 2)),
	madeByPond(call(pond.NewPool, 2, call(pond.WithQueueSize, 0))),
	madeByPond(call(pond.NewPool, 2, call(pond.WithQueueSize, 3), call(pond.WithNonBlocking, true))),
}
