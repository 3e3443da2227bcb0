// The tasks wait for a pipe's reader.
package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/gammazero/workerpool"
)

func export() io.Reader {
	pr, pw := io.Pipe()
	wp := workerpool.New(1) // want `poolleak`
	for i := range 3 {
		wp.Submit(func() { fmt.Fprintln(pw, "row", i) })
	}
	wp.Submit(func() { pw.Close() })
	return pr
}
func handle(w http.ResponseWriter, r *http.Request) { io.Copy(w, export()) }
func main() {
	http.HandleFunc("/", handle)
	w := httptest.NewRecorder()
	handle(w, httptest.NewRequest("GET", "/", nil))
	fmt.Printf("%q\n", w.Body)
}
