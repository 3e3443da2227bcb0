package parts

import (
	"log"
	"net/http"

	"golang.org/x/sync/errgroup"
)

func Serve(w http.ResponseWriter, r *http.Request) {
	var g errgroup.Group
	g.SetLimit(4)
	for _, part := range r.URL.Query()["part"] {
		render := func() error { log.Print(part); return nil }
		if !g.TryGo(render) {
			render()
		}
	}
	g.Wait()
}
