package render

import (
	"net/http"

	"golang.org/x/sync/semaphore"
)

var renderers = semaphore.NewWeighted(4)

func Page(w http.ResponseWriter, r *http.Request) {
	if err := renderers.Acquire(r.Context(), 1); err != nil {
		return
	}
	defer renderers.Release(1)
	w.WriteHeader(http.StatusOK)
}
