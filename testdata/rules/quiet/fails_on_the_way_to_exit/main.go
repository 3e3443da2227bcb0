package main

import (
	"log"
	"os"
	"time"

	"github.com/gammazero/workerpool"
)

func sweep() error {
	pool := workerpool.New(4)
	entries, err := os.ReadDir(".")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		pool.Submit(func() { log.Print(entry) })
	}
	pool.StopWait()
	return nil
}

func main() {
	for range time.Tick(time.Minute) {
		if err := sweep(); err != nil {
			log.Fatal(err)
		}
	}
}
