// Calls tries the library calls that the pools' probes do not cover. It prints, as JSON, the
// answer to a question about each, for the test of package knowledge to compare with its tables.
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"
)

// An Answer is what one call was seen to do.
type Answer struct {
	Row, Question string
	Yes           bool
}

func main() {
	check(json.NewEncoder(os.Stdout).Encode(slices.Concat(pools(), executors(), servers())))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
