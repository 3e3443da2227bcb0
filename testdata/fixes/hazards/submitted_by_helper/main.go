// A helper gives the pool a task that waits for what comes after the stop.
package main

import (
	"fmt"

	"github.com/alitto/pond"

	"poolvet.test/fixes/hazards/kit"
)

func watch(workers *pond.WorkerPool) { workers.Submit(kit.Await) }

func main() {
	workers := pond.New(2, 10)
	watch(workers)
	for range 4 {
		workers.Submit(func() {})
	}
	workers.Stop() // want `shutdown`
	kit.Open()
	fmt.Println("stopped")
}
