// The bytes of every part of a request are reused.
package parts

import (
	"bytes"
	"log"

	"github.com/alitto/pond"
	"github.com/valyala/fasthttp"
)

var p = pond.New(4, 100)

func Body(c *fasthttp.RequestCtx) {
	body := c.Request.Body()
	p.Submit(func() { log.Printf("%s", body) }) // want "bytes that fasthttp reuses"
}

func Header(c *fasthttp.RequestCtx) {
	token := c.Request.Header.Peek("Token")
	p.Submit(func() { log.Printf("%s", token) }) // want "bytes that fasthttp reuses"
}

func Query(c *fasthttp.RequestCtx) {
	id := c.URI().QueryArgs().Peek("id")
	p.Submit(func() { log.Printf("%s", id) }) // want "bytes that fasthttp reuses"
}

func Copied(c *fasthttp.RequestCtx) {
	body, id := bytes.Clone(c.Request.Body()), string(c.QueryArgs().Peek("id"))
	whole := fasthttp.AcquireRequest()
	c.Request.CopyTo(whole)
	p.Submit(func() { log.Printf("%s %s %s", id, body, whole.Body()) })
}
