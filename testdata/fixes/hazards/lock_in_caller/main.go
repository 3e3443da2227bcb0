// A helper of the task takes a lock that a caller holds.
package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/gammazero/workerpool"
)

var (
	mu   sync.Mutex
	hits int
)

func count() {
	mu.Lock()
	hits++
	mu.Unlock()
}

func countLater() {
	workers := workerpool.New(1) // want `poolleak`
	workers.Submit(count)
}

func handle(w http.ResponseWriter, r *http.Request) {
	mu.Lock()
	countLater()
	mu.Unlock()
}

func main() {
	http.HandleFunc("/", handle)
	http.DefaultServeMux.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/", nil))
	fmt.Println("served")
}
