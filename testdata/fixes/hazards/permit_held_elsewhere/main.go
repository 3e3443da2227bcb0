// Another function holds every permit until the spawner has returned.
package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
)

var slots = make(chan struct{}, 2)

func handle(w http.ResponseWriter, r *http.Request) {
	go func() { // want `unboundedqueue`
		slots <- struct{}{}
		defer func() { <-slots }()
		os.Remove("upload")
	}()
}

func main() {
	http.HandleFunc("/", handle)
	slots <- struct{}{}
	slots <- struct{}{}
	http.DefaultServeMux.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/", nil))
	<-slots
	<-slots
	fmt.Println("served")
}
