// The log goes into a pipe that is read after the stop.
package main

import (
	"fmt"
	"io"
	"log"

	"github.com/alitto/pond"
)

func main() {
	reader, writer := io.Pipe()
	log.SetOutput(writer)
	workers := pond.New(2, 10)
	for range 4 {
		workers.Submit(func() { log.Print("worked") })
	}
	workers.Stop() // want `shutdown`
	reader.Close()
	fmt.Println("stopped")
}
