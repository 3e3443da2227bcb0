// Reboot opens a released pool again, and no other.
package main

import (
	"sync"

	"github.com/panjf2000/ants/v2"
)

func main() {
	reopened, _ := ants.NewPool(2)
	closed, _ := ants.NewPool(2)
	reopened.Release()
	closed.Release()
	reopened.Reboot()
	var wg sync.WaitGroup
	wg.Add(2)
	reopened.Submit(wg.Done)
	closed.Submit(wg.Done) // want "can come after"
	wg.Wait()
}
