// The tasks retry, for up to an hour, until a flag is set after the stop.
package main

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/alitto/pond"
)

var closing atomic.Bool

func backOff() { time.Sleep(time.Second) }

func poll() {
	for range 3600 {
		if closing.Load() {
			return
		}
		backOff()
	}
}

func main() {
	workers := pond.New(2, 10)
	for range 4 {
		workers.Submit(poll)
	}
	workers.Stop() // want `shutdown`
	closing.Store(true)
	fmt.Println("stopped")
}
