package main

import (
	"encoding/json"
	"github.com/panjf2000/ants/v2"
	"net/http"
	"os"
)

type C struct{ Audit bool }
type H struct {
	p *ants.Pool
	c *C
}

func main() {
	var c C
	json.NewDecoder(os.Stdin).Decode(&c)
	p, _ := ants.NewPool(4, ants.WithNonblocking(true))
	http.ListenAndServe("", &H{p, &c})
}
func (h *H) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if h.c.Audit {
		w.Header().Set("X-Audit", "1")
	}
	h.p.Submit(func() { http.Get("x") }) // want "is dropped"
}
