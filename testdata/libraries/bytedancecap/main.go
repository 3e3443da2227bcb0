// SetCap gives the process-wide pool a limit.
package main

import "github.com/bytedance/gopkg/util/gopool"

func main() {
	gopool.SetCap(8)
	for range 8 {
		gopool.Go(func() {
			done := make(chan struct{})
			gopool.Go(func() { close(done) }) // want "nestedsubmit"
			<-done
		})
	}
	select {}
}
