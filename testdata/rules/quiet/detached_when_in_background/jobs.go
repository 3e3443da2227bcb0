package jobs

import (
	"context"
	"log"
	"net/http"

	"github.com/panjf2000/ants/v2"
)

var (
	workers, _ = ants.NewPool(4)
	job        func(context.Context) error
)

func Serve(w http.ResponseWriter, r *http.Request) {
	ctx, async := r.Context(), r.URL.Query().Has("async")
	if async {
		ctx = context.Background()
	}
	named := context.WithValue(ctx, r, r.URL.Path)
	if !async {
		log.Print(job(named))
	} else if err := workers.Submit(func() { log.Print(job(named)) }); err != nil {
		log.Print(err)
	}
}
