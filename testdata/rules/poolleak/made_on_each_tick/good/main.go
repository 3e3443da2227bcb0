package main

import (
	"time"

	"github.com/gammazero/workerpool"
)

func main() {
	for range time.Tick(time.Second) {
		wp := workerpool.New(8)
		wp.Submit(func() {})
		wp.StopWait()
	}
}
