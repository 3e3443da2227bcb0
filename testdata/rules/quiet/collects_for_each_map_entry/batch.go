package batch

import (
	"io"
	"os"
)

func Run(paths map[string]int) (n int64) {
	open := map[string]*os.File{}
	out := make(chan int64)
	for p := range paths {
		f, err := os.Open(p)
		if err != nil {
			continue
		}
		open[p] = f
		go func() {
			c, _ := io.Copy(io.Discard, f)
			out <- c
		}()
	}
	for range open {
		n += <-out
	}
	for _, f := range open {
		_ = f.Close()
	}
	return n
}
