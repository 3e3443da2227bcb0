// A pond v2 pool stays registered with its context until one of the two ends.
package attached

import (
	"context"
	"net/http"

	"github.com/alitto/pond/v2"
)

var app, Stop = context.WithCancel(context.Background())

func UnderTheProgram(w http.ResponseWriter, r *http.Request) {
	p := pond.NewPool(4, pond.WithContext(app)) // want "memory that its context keeps"
	if p.Submit(func() {}).Wait() != nil {
		w.WriteHeader(http.StatusInternalServerError)
	}
}

func Stopped(w http.ResponseWriter, r *http.Request) {
	p := pond.NewPool(4, pond.WithContext(app))
	defer p.StopAndWait()
	if p.Submit(func() {}).Wait() != nil {
		w.WriteHeader(http.StatusInternalServerError)
	}
}

func UnderTheRequest(w http.ResponseWriter, r *http.Request) {
	p := pond.NewPool(4, pond.WithContext(r.Context()))
	if p.Submit(func() {}).Wait() != nil {
		w.WriteHeader(http.StatusInternalServerError)
	}
}
