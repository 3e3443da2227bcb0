package kiosk

import "net/http"

func Turnstile(capacity int, next http.Handler) http.HandlerFunc {
	inside := make(chan struct{}, capacity)
	return func(w http.ResponseWriter, r *http.Request) {
		inside <- struct{}{} // want "waits for room in inside"
		defer func() { <-inside }()
		next.ServeHTTP(w, r)
	}
}
