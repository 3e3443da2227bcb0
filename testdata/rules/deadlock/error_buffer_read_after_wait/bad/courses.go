package courses

import (
	"fmt"
	"net/http"
	"runtime"
	"sync"
)

type Store interface {
	Lessons(course string) []string
	Copy(lesson, course string) error
}

type Catalog struct{ Store Store }

func (c *Catalog) duplicate(from, to string) error {
	lessons := c.Store.Lessons(from)
	var wg sync.WaitGroup
	problems := make(chan error, 16)
	slots := make(chan struct{}, runtime.NumCPU())
	for _, l := range lessons {
		wg.Add(1)
		go func(lesson string) {
			defer wg.Done()
			slots <- struct{}{}
			defer func() { <-slots }()
			if err := c.Store.Copy(lesson, to); err != nil {
				problems <- fmt.Errorf("lesson %s: %w", lesson, err) // want "send on problems has to wait"
			}
		}(l)
	}
	wg.Wait()
	close(problems)
	for err := range problems {
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Catalog) Duplicate(w http.ResponseWriter, r *http.Request) {
	if err := c.duplicate(r.FormValue("from"), r.FormValue("to")); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}
