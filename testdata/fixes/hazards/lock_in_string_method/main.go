// Formatting a value takes a lock that a caller holds.
package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/gammazero/workerpool"
)

type account struct{ mu sync.Mutex }

func (a *account) String() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return "account"
}

var shared account

func audit(a *account) {
	workers := workerpool.New(1) // want `poolleak`
	workers.Submit(func() { _ = fmt.Sprint(a) })
}

func handle(w http.ResponseWriter, r *http.Request) {
	shared.mu.Lock()
	defer shared.mu.Unlock()
	audit(&shared)
}

func main() {
	http.HandleFunc("/", handle)
	http.DefaultServeMux.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/", nil))
	fmt.Println("served")
}
