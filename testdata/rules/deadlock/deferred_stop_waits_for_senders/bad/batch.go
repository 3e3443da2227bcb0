package batch

import (
	"os"

	"github.com/gammazero/workerpool"
)

func Run(paths []string) error {
	wp := workerpool.New(4)
	defer wp.StopWait()
	out := make(chan error)
	for _, f := range paths {
		wp.Submit(func() { out <- os.Remove(f) }) // want "the reader is itself waiting"
	}
	for range paths {
		if err := <-out; err != nil {
			return err
		}
	}
	return nil
}
