package exports

import (
	"log"
	"net/http"
	"sync/atomic"
)

var running atomic.Int32

func Export(w http.ResponseWriter, r *http.Request) {
	if running.Add(1) > 8 { // want "not returned on every path"
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	go func() {
		defer running.Add(-1)
		log.Print("exporting")
	}()
}
