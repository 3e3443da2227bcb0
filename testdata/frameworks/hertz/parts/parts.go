// hertz reuses a request's bytes, unless the request is copied or exiled.
package parts

import (
	"context"
	"log"

	"github.com/alitto/pond"
	"github.com/cloudwego/hertz/pkg/app"
)

var p = pond.New(4, 100)

func Raw(_ context.Context, c *app.RequestContext) {
	data := c.GetRawData()
	p.Submit(func() { log.Printf("%s", data) }) // want "bytes that hertz reuses"
}

func Body(_ context.Context, c *app.RequestContext) {
	body := c.Request.Body()
	p.Submit(func() { log.Printf("%s", body) }) // want "bytes that hertz reuses"
}

func Copied(_ context.Context, c *app.RequestContext) {
	body := c.Copy().Request.Body()
	p.Submit(func() { log.Printf("%s", body) })
}

func Exiled(_ context.Context, c *app.RequestContext) {
	c.Exile()
	p.Submit(func() { log.Printf("%s", c.Request.Body()) })
}
