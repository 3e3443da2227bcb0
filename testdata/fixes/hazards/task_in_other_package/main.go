// The task waits, in another package, for what the caller does next.
package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/gammazero/workerpool"

	"poolvet.test/fixes/hazards/kit"
)

func handle(w http.ResponseWriter, r *http.Request) {
	workers := workerpool.New(1) // want `poolleak`
	workers.Submit(kit.Await)
}

func main() {
	http.HandleFunc("/", handle)
	http.DefaultServeMux.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/", nil))
	kit.Open()
	fmt.Println("served")
}
