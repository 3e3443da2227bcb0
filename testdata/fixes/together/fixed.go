// Package together has findings whose fixes meet in one statement.
package together

import (
	"context"
	"log"
	"net/http"
	"time"

	"github.com/panjf2000/ants/v2"
)

var workers, _ = ants.NewPool(4, ants.WithNonblocking(true))

func CheckedAndDetached(w http.ResponseWriter, r *http.Request) { log.Print(enqueue(r.Context())) }

func enqueue(ctx context.Context) error {
	workers.Submit(func() { notify(ctx) }) // want `droppedresult` `taskcontext`
	return nil
}

var client = &http.Client{Timeout: time.Minute}

func notify(ctx context.Context) {
	if req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://example.com", nil); err == nil {
		if resp, err := client.Do(req); err == nil {
			resp.Body.Close()
		}
	}
}

func ReleasedAndDetached(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	own, _ := ants.NewPool(4)              // want `poolleak`
	_ = own.Submit(func() { notify(ctx) }) // want `taskcontext`
}
