// The tasks poll a flag that is set after the stop.
package main

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/alitto/pond"
)

var closing atomic.Bool

func poll() {
	for !closing.Load() {
		time.Sleep(time.Millisecond)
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
