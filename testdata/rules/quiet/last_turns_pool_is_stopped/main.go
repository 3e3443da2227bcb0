package main

import (
	"time"

	"github.com/gammazero/workerpool"
)

func main() {
	var pool *workerpool.WorkerPool
	for range time.Tick(time.Minute) {
		if pool != nil {
			pool.StopWait()
		}
		pool = workerpool.New(4)
		pool.Submit(func() {})
	}
}
