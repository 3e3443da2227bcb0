package main

import (
	"github.com/alitto/pond/v2"
	"net/http"
	"time"
)

var p = pond.NewPool(4)

func main() { http.ListenAndServe("", http.HandlerFunc(h)) }
func h(w http.ResponseWriter, r *http.Request) {
	if r.Method != "POST" {
		time.Sleep(time.Second)
		return
	}
	p.Submit(func() { http.Get("x") }) // want "requests feed"
}
