package paced

import (
	"net/http"
	"runtime/debug"
	"strings"
)

var permits = make(chan struct{}, 4)

func call(limited bool, f func()) {
	if limited {
		permits <- struct{}{}
		defer func() { <-permits }()
	}
	f()
}

func Call(f func()) { call(strings.Count(string(debug.Stack()), "paced.Call") == 1, f) }

func Serve(w http.ResponseWriter, r *http.Request) {
	Call(func() { Call(func() { w.WriteHeader(http.StatusOK) }) })
}
