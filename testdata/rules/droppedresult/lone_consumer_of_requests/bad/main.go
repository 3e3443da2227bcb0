package main

import (
	"log"
	"net/http"
	"os"
)

type event struct{ path string }

func record(e event) { os.WriteFile("last", []byte(e.path), 0o600) }

func main() {
	events := make(chan event, 256)
	go func() {
		for e := range events {
			record(e)
		}
	}()
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		select {
		case events <- event{r.URL.Path}: // want "thrown away when events is full"
		default:
		}
	})
	log.Fatal(http.ListenAndServe("localhost:8080", nil))
}
