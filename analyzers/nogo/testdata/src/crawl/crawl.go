package crawl

import (
	"net"
	"runtime"
)

//poolvet:handler
func All(hosts []string) {
	jobs := make(chan string) // want `\(poolleak\)`
	for range runtime.NumCPU() {
		go func() {
			for host := range jobs {
				if conn, err := net.Dial("tcp", host); err == nil {
					conn.Close()
				}
			}
		}()
	}
	for _, host := range hosts {
		jobs <- host
	}
}
