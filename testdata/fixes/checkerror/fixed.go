package checkerror

import (
	"log"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/panjf2000/ants/v2"
	"github.com/sourcegraph/conc/pool"
	"golang.org/x/sync/errgroup"
)

var workers, _ = ants.NewPool(4, ants.WithNonblocking(true))

func work() {}

func submit() error {
	// The task is short.
	workers.Submit(work) // want `droppedresult`
	return nil
}

func zeroValues[T any]() (n, m int, s string, ok bool, t time.Time, p *int, v T, err error) {
	_ = workers.Submit(func() { // want `droppedresult`
		work() // this comment stays
	})
	return
}

func Counted(names []string) (int, error) {
	var wg sync.WaitGroup
	for range names {
		wg.Add(1)
		workers.Submit(func() { // want `droppedresult` `slotleak`
			defer wg.Done()
			work()
		})
	}
	wg.Wait()
	return len(names), nil
}

func wait(name string) error {
	var g errgroup.Group
	g.Go(func() error { return os.Remove(name) })
	g.Wait() // want `droppedresult`
	return nil
}

func resultKept(name string) ([][]byte, error) {
	p := pool.NewWithResults[[]byte]().WithErrors()
	p.Go(func() ([]byte, error) { return os.ReadFile(name) })
	files, _ := p.Wait() // want `droppedresult`
	return files, nil
}

func errIsTaken(name string) ([][]byte, int, error) {
	err := 1
	p := pool.NewWithResults[[]byte]().WithErrors()
	p.Go(func() ([]byte, error) { return os.ReadFile(name) })
	files, _ := p.Wait() // want `droppedresult`
	return files, err, nil
}

// Callers has the ways to call that lose nothing by an error.
func Callers(w http.ResponseWriter, r *http.Request) {
	_, _, _ = errIsTaken(r.URL.Path)
	log.Print(passOn())
	if err := wait(r.URL.Path); err != nil {
		log.Print(err)
	}
	_, err := resultKept(r.URL.Path)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
}

func passOn() error { return submit() }

func LogsFailure() {
	if _, _, _, _, _, _, _, err := zeroValues[int](); err != nil {
		log.Print(err)
		return
	}
}
