package kiosk

import "net/http"

func Turnstile(capacity int, next http.Handler) http.HandlerFunc {
	inside := make(chan struct{}, capacity)
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case inside <- struct{}{}:
		case <-r.Context().Done():
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		defer func() { <-inside }()
		next.ServeHTTP(w, r)
	}
}
