// Package kit hides what the hazards wait for in another package.
package kit

import (
	"github.com/panjf2000/ants/v2"
)

var open = make(chan struct{})

func Await() { <-open }
func Open()  { close(open) }

var mail, _ = ants.NewPool(1, ants.WithNonblocking(true))

// Mail is best effort, and its callers count on that.
func Mail() error {
	mail.Submit(Await) // want `droppedresult`
	return nil
}
