// fiber's strings are reused, and so is the fasthttp request under them. A number that it parses is not.
package main

import (
	"encoding/json"
	"log"

	"github.com/alitto/pond"
	"github.com/gofiber/fiber/v3"
)

func main() {
	p, app := pond.New(4, 100), fiber.New()
	app.Get("/host", func(c fiber.Ctx) error {
		host := c.Hostname()
		p.Submit(func() { log.Print(host) }) // want "bytes that fiber reuses"
		return nil
	})
	app.Get("/all", func(c fiber.Ctx) error {
		all := c.Queries()
		p.Submit(func() { log.Print(json.Marshal(all)) }) // want "bytes that fiber reuses"
		return nil
	})
	app.Get("/name", func(c fiber.Ctx) error {
		name := fiber.Query[string](c, "name")
		p.Submit(func() { log.Print(name) }) // want "bytes that fiber reuses"
		return nil
	})
	app.Get("/raw", func(c fiber.Ctx) error {
		raw := c.RequestCtx()
		p.Submit(func() { log.Print(raw.ID()) }) // want "fasthttp's request object"
		return nil
	})
	app.Get("/page", func(c fiber.Ctx) error {
		page := fiber.Query[int](c, "page")
		p.Submit(func() { log.Print(page) })
		return nil
	})
	log.Fatal(app.Listen(":8080"))
}
