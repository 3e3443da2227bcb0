// A context that derives from the request's only on some paths is not known to end with it.
package either

import (
	"context"
	"net/http"

	"github.com/alitto/pond"
	"poolvet.test/rules/remote"
)

type key struct{}

var p = pond.New(4, 100)

func Chooses(w http.ResponseWriter, r *http.Request) {
	ctx, async := r.Context(), r.URL.Query().Has("async")
	if async {
		ctx = context.WithoutCancel(ctx)
	}
	ctx = context.WithValue(ctx, key{}, r.Host)
	if task := func() { _ = remote.Call(ctx, "a") }; async {
		p.Submit(task)
	} else {
		task()
	}
}

func Always(w http.ResponseWriter, r *http.Request) {
	ctx := context.WithValue(r.Context(), key{}, r.Host)
	p.Submit(func() { _ = remote.Call(ctx, "a") }) // want "taskcontext"
}
