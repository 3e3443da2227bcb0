// Timers, finalizers and clean-ups run their functions on goroutines of their own, so no worker blocks on its own queue.
package later

import (
	"runtime"
	"time"

	"poolvet.test/rules/remote"
)

type lease struct{ name string }

var jobs = make(chan string, 100)

func init() {
	for range 4 {
		go func() {
			for job := range jobs {
				if remote.Send(job) != nil {
					time.AfterFunc(time.Second, func() { jobs <- job })
				}
				runtime.SetFinalizer(&lease{job}, func(l *lease) { jobs <- l.name })
				runtime.AddCleanup(&lease{job}, func(name string) { jobs <- name }, job)
			}
		}()
	}
}

func Add(job string) { jobs <- job }
