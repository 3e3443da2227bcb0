// From v2.2 to v2.5, a queue of 0 has no limit, and panics are always recovered.
package pond25

import (
	"net/http"

	"github.com/alitto/pond/v2"
)

var (
	none = pond.NewPool(4, pond.WithQueueSize(0)) // want "wait for the task and check its error"
	some = pond.NewPool(4, pond.WithQueueSize(8)) // want "wait for the task and check its error"
)

func Unbounded(w http.ResponseWriter, r *http.Request) {
	none.Submit(func() {}) // want "bound it with pond.WithQueueSize"
}

func Bounded() { some.Submit(func() {}) }

func LeavesNothing(w http.ResponseWriter, r *http.Request) {
	if err := pond.NewPool(4).Submit(func() {}).Wait(); err != nil {
		w.WriteHeader(http.StatusInternalServerError)
	}
}
