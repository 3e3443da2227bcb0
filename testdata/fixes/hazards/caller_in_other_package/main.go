// The caller that would roll back is in another package.
package main

import (
	"fmt"

	"poolvet.test/fixes/hazards/kit"
)

func place(id int) {
	if kit.Mail() == nil {
		fmt.Println("committed", id)
	}
}

func main() {
	for id := range 3 {
		place(id)
	}
}
