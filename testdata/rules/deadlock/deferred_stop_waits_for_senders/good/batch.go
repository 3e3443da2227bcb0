package batch

import (
	"os"

	"github.com/gammazero/workerpool"
)

func Run(paths []string) error {
	wp := workerpool.New(4)
	defer wp.StopWait()
	out := make(chan error, len(paths))
	for _, f := range paths {
		wp.Submit(func() { out <- os.Remove(f) })
	}
	for range paths {
		if err := <-out; err != nil {
			return err
		}
	}
	return nil
}
