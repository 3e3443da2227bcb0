// A caller of the caller takes the error for a failed order.
package main

import (
	"fmt"

	"github.com/panjf2000/ants/v2"

	"poolvet.test/fixes/hazards/kit"
)

var mail, _ = ants.NewPool(1, ants.WithNonblocking(true))

func send() error {
	mail.Submit(kit.Await) // want `droppedresult`
	return nil
}

func confirm() error { return send() }

func place(id int) {
	if err := confirm(); err != nil {
		return
	}
	fmt.Println("committed", id)
}

func main() {
	for id := range 3 {
		place(id)
	}
}
