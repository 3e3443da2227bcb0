package checkerror

import (
	"os"
	"sync"
	"time"

	"github.com/panjf2000/ants/v2"
	"github.com/sourcegraph/conc/pool"
	"golang.org/x/sync/errgroup"
)

var (
	workers, _ = ants.NewPool(4, ants.WithNonblocking(true))
)

func work() {}

func Submit() error {
	// The task is short.
	workers.Submit(work) // want `droppedresult`
	return nil
}

func ZeroValues[T any]() (n, m int, s string, ok bool, t time.Time, p *int, v T, err error) {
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

func Wait(name string) error {
	var g errgroup.Group
	g.Go(func() error { return os.Remove(name) })
	g.Wait() // want `droppedresult`
	f, err := os.Create(name)
	if err != nil {
		return err
	}
	return f.Close()
}

func ResultKept(name string) ([][]byte, error) {
	p := pool.NewWithResults[[]byte]().WithErrors()
	p.Go(func() ([]byte, error) { return os.ReadFile(name) })
	files, _ := p.Wait() // want `droppedresult`
	return files, nil
}

func ErrIsTaken(name string) ([][]byte, int, error) {
	err := 1
	p := pool.NewWithResults[[]byte]().WithErrors()
	p.Go(func() ([]byte, error) { return os.ReadFile(name) })
	files, _ := p.Wait() // want `droppedresult`
	return files, err, nil
}
