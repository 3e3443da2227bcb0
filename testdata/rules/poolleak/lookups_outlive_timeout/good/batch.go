package batch

import (
	"net"
	"time"
)

func Run(hosts []string) (n int) {
	out := make(chan int, len(hosts))
	for _, h := range hosts {
		go func() {
			a, _ := net.LookupHost(h)
			out <- len(a)
		}()
	}
	t := time.After(time.Second)
	for range hosts {
		select {
		case v := <-out:
			n += v
		case <-t:
			return n
		}
	}
	return n
}
