// A pool that lets as many submitters wait as it has workers can block them all.
package main

import (
	"log"

	"github.com/panjf2000/ants/v2"
)

func work() {}

func main() {
	many, _ := ants.NewPool(4, ants.WithMaxBlockingTasks(4))
	few, _ := ants.NewPool(4, ants.WithMaxBlockingTasks(3))
	for range 100 {
		log.Print(many.Submit(func() {
			log.Print(many.Submit(work)) // want "nestedsubmit"
		}))
		log.Print(few.Submit(func() { log.Print(few.Submit(work)) }))
	}
	select {}
}
