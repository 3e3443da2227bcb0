// A deferred helper waits for a goroutine that needs the last permit.
package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
)

var (
	slots  = make(chan struct{}, 2)
	audits = make(chan chan int)
)

func init() { slots <- struct{}{} }

func audit() {
	done := <-audits
	slots <- struct{}{}
	fmt.Println("audited")
	<-slots
	close(done)
}

func handle(w http.ResponseWriter, r *http.Request) {
	slots <- struct{}{} // want `slotleak`
	if r.Method != "GET" {
		return
	}
	defer finish()
	<-slots
}

func finish() { done := make(chan int); audits <- done; <-done }

func main() {
	go audit()
	http.HandleFunc("/", handle)
	http.DefaultServeMux.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/", nil))
}
