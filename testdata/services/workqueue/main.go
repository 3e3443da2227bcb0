// Workers on a workqueue are a pool. It merges equal keys, so it has a bound, and a restart finds its keys again.
package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"os/signal"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
)

type controller struct {
	queue workqueue.TypedRateLimitingInterface[string]
	sync  func(key string) error
}

func newController() *controller {
	return &controller{workqueue.NewTypedRateLimitingQueue[string](nil), os.Remove}
}

func (c *controller) next() bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(key)
	if c.sync(key) != nil {
		c.queue.AddRateLimited(key)
	}
	return true
}

func (c *controller) work() {
	for c.next() {
	}
}

func (c *controller) workUntilFailure() {
	for {
		key, shutdown := c.queue.Get()
		if shutdown {
			return
		}
		if err := c.sync(key); err != nil { // want "never replaced"
			log.Print(err)
			return
		}
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	sound, fragile := newController(), newController()
	defer sound.queue.ShutDown()
	for range 4 {
		go wait.Until(sound.work, time.Second, ctx.Done())
		go fragile.workUntilFailure()
	}
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { sound.queue.Add(r.Host) })
	<-ctx.Done()
}
