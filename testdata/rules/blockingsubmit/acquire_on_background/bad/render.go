package render

import (
	"context"
	"net/http"

	"golang.org/x/sync/semaphore"
)

var renderers = semaphore.NewWeighted(4)

func Page(w http.ResponseWriter, r *http.Request) {
	if err := renderers.Acquire(context.Background(), 1); err != nil { // want "waits for room in renderers"
		return
	}
	defer renderers.Release(1)
	w.WriteHeader(http.StatusOK)
}
