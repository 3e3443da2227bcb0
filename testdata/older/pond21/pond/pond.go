// Up to v2.1, each pool has a dispatcher, and there is no option to bound its queue or to show its panics.
package pond21

import (
	"net/http"

	"github.com/alitto/pond/v2"
)

func Forgets(w http.ResponseWriter, r *http.Request) {
	p := pond.NewPool(4) // want "leaks its dispatching goroutine"
	if err := p.Submit(func() {}).Wait(); err != nil {
		w.WriteHeader(http.StatusInternalServerError)
	}
}

func EndsWithRequest(w http.ResponseWriter, r *http.Request) {
	p := pond.NewPool(4, pond.WithContext(r.Context()))
	if err := p.Submit(func() {}).Wait(); err != nil {
		w.WriteHeader(http.StatusInternalServerError)
	}
}

var shared = pond.NewPool(4) // want "wait for the task and check its error"

func Queues(w http.ResponseWriter, r *http.Request) {
	shared.Submit(func() {}) // want "use a pool with a bounded queue"
}
