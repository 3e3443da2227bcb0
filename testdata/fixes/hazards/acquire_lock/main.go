// The tasks need a lock that the caller of their spawner holds.
package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"
)

type S struct {
	mu    sync.Mutex
	sem   chan struct{}
	state map[int]string
}

func (s *S) startLocked(id int) {
	s.state[id] = "running"
	go func() { // want `unboundedqueue`
		s.sem <- struct{}{}
		defer func() { <-s.sem }()
		time.Sleep(10 * time.Millisecond)
		s.mu.Lock()
		s.state[id] = "done"
		s.mu.Unlock()
	}()
}
func (s *S) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.startLocked(len(s.state))
}
func main() {
	s := &S{sem: make(chan struct{}, 2), state: map[int]string{}}
	http.Handle("/", s)
	for range 5 {
		s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/", nil))
	}
	fmt.Println("served 5")
}
