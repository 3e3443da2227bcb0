package main

import (
	"log"

	"github.com/gammazero/workerpool"
)

type Actions struct{}

// Import is found by its name, through reflection.
func (Actions) Import(files []string) {
	pool := workerpool.New(4)
	for _, file := range files {
		pool.SubmitWait(func() { log.Print(file) })
	}
}

func main() { log.Print(Actions{}) }
