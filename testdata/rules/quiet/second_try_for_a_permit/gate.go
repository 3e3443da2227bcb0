package gate

import (
	"net/http"
	"time"
)

var permits = make(chan struct{}, 8)

func Serve(w http.ResponseWriter, r *http.Request) {
	select {
	case permits <- struct{}{}:
		defer func() { <-permits }()
	default:
		select {
		case permits <- struct{}{}:
			defer func() { <-permits }()
		case <-time.After(time.Second):
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
	}
	w.WriteHeader(http.StatusOK)
}
