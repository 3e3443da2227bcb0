package admit

import (
	"net/http"
	"sync/atomic"

	"github.com/gammazero/workerpool"
)

var (
	workers = workerpool.New(4)
	waiting atomic.Int64
)

func offer(admitted bool) {
	if admitted {
		workers.Submit(func() { waiting.Add(-1) })
	}
}

func Serve(w http.ResponseWriter, r *http.Request) {
	admitted := true
	if waiting.Add(1) > 100 {
		waiting.Add(-1)
		admitted = false
	}
	offer(admitted)
}
