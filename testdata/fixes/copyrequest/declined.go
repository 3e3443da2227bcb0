package copyrequest

import (
	"context"
	"log"
	"net/http"
	"net/http/httputil"
	"time"

	"github.com/gin-gonic/gin"
)

func WritesTheResponse(c *gin.Context) {
	workers.Submit(func() { c.JSON(http.StatusOK, c.Param("id")) }) // want `taskcontext`
}

func ReadsTheBody(c *gin.Context) {
	workers.Submit(func() { log.Print(c.GetRawData()) }) // want `taskcontext`
}

func PassedToAHelper(c *gin.Context) {
	workers.Submit(func() { reply(c, "done") }) // want `taskcontext`
}

func reply(c *gin.Context, text string) { c.String(http.StatusOK, "%s", text) }

// context.WithoutCancel(ctx) would still read the values of the next request.
func HiddenInAContext(c *gin.Context) {
	var ctx context.Context = c
	workers.Submit(func() { notify(ctx) }) // want `taskcontext`
}

func HandsOnTheRequest(c *gin.Context) {
	workers.Submit(func() { log.Print(httputil.DumpRequest(c.Request, true)) }) // want `taskcontext`
}

var client = &http.Client{Timeout: time.Minute}

func notify(ctx context.Context) {
	if req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://example.com", nil); err == nil {
		if resp, err := client.Do(req); err == nil {
			resp.Body.Close()
		}
	}
}
