// A deferred function commits only if the named result is nil.
package main

import (
	"fmt"

	"github.com/panjf2000/ants/v2"

	"poolvet.test/fixes/hazards/kit"
)

var mail, _ = ants.NewPool(1, ants.WithNonblocking(true))

func place(id int) (err error) {
	defer func() {
		if err == nil {
			fmt.Println("committed", id)
		}
	}()
	mail.Submit(kit.Await) // want `droppedresult`
	return nil
}

func main() {
	for id := range 3 {
		place(id)
	}
}
