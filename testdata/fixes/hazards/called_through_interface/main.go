// The caller that would roll back knows only an interface.
package main

import (
	"fmt"

	"github.com/panjf2000/ants/v2"

	"poolvet.test/fixes/hazards/kit"
)

var mail, _ = ants.NewPool(1, ants.WithNonblocking(true))

type sender interface{ send() error }

type mailer struct{}

func (mailer) send() error {
	mail.Submit(kit.Await) // want `droppedresult`
	return nil
}

var receipts sender = mailer{}

func place(id int) { fmt.Println("committed", id, receipts.send() == nil) }

func main() {
	for id := range 3 {
		place(id)
	}
}
