// A deferred function commits only if a flag is set after the submit.
package main

import (
	"fmt"

	"github.com/panjf2000/ants/v2"

	"poolvet.test/fixes/hazards/kit"
)

var mail, _ = ants.NewPool(1, ants.WithNonblocking(true))

func place(id int) error {
	done := false
	defer func() { fmt.Println("committed", id, done) }()
	mail.Submit(kit.Await) // want `droppedresult`
	done = true
	return nil
}

func main() {
	for id := range 3 {
		place(id)
	}
}
