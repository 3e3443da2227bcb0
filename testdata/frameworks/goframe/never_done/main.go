// The middleware detaches every request's context.
package main

import (
	"context"
	"log"
	"net/http"

	"github.com/gogf/gf/v2/net/ghttp"
	"github.com/gogf/gf/v2/os/grpool"
)

func main() {
	s := ghttp.GetServer()
	s.Use(ghttp.MiddlewareNeverDoneCtx)
	s.BindHandler("/", func(r *ghttp.Request) {
		if err := grpool.Add(r.Context(), func(ctx context.Context) {
			req, _ := http.NewRequestWithContext(ctx, "GET", "http://127.0.0.1:0", nil)
			if _, err := http.DefaultClient.Do(req); err != nil {
				log.Print(err)
			}
		}); err != nil {
			log.Print(err)
		}
	})
	s.Run()
}
