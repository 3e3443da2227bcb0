package main

import (
	"time"

	"github.com/gammazero/workerpool"
)

func main() {
	for range time.Tick(time.Second) {
		wp := workerpool.New(8) // want "each turn of the loop"
		wp.Submit(func() {})
	}
}
