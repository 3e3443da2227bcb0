package checkerror

import (
	"net/url"
	"os"
	"sync"

	"github.com/panjf2000/ants/v2"
	"golang.org/x/sync/errgroup"
)

func NoErrorResult() {
	workers.Submit(work) // want `droppedresult`
}

func releasedLater() error {
	own, err := ants.NewPool(4, ants.WithNonblocking(true))
	if err != nil {
		return err
	}
	for range 10 {
		own.Submit(work) // want `droppedresult`
	}
	own.Release()
	return nil
}

func closedLater(f *os.File) error {
	var g errgroup.Group
	g.Go(f.Sync)
	g.Wait() // want `droppedresult`
	if f.Close() != nil {
		return os.ErrClosed
	}
	return nil
}

func unlockedLater(mu *sync.Mutex) error {
	mu.Lock()
	workers.Submit(work) // want `droppedresult`
	mu.Unlock()
	return nil
}

func countedAllAtOnce(names []string) error {
	var wg sync.WaitGroup
	wg.Add(len(names))
	for range names {
		workers.Submit(func() { defer wg.Done() }) // want `droppedresult` `slotleak`
	}
	wg.Wait()
	return nil
}

func tasksNeedWhatComesBeforeTheWait(names []string) error {
	var wg sync.WaitGroup
	start := make(chan struct{})
	for range names {
		wg.Add(1)
		workers.Submit(func() { defer wg.Done(); <-start }) // want `droppedresult` `slotleak`
	}
	close(start)
	wg.Wait()
	return nil
}

func consumer(jobs <-chan func()) error {
	for job := range jobs {
		workers.Submit(job) // want `droppedresult`
	}
	return nil
}

func typeIsShadowed(url url.URL) (url.URL, error) {
	workers.Submit(work) // want `droppedresult`
	return url, nil
}

func CallersAreOutOfSight() error {
	workers.Submit(work) // want `droppedresult`
	return nil
}

func laterTurnsWouldBeSkipped(names []string) error {
	for range names {
		workers.Submit(work) // want `droppedresult`
	}
	return nil
}

func breaksPastTheReturn(mu *sync.Mutex, kind int) error {
	switch kind {
	case 1:
		workers.Submit(work) // want `droppedresult`
		if kind > 0 {
			break
		}
		return nil
	}
	mu.Unlock()
	return nil
}

func resultIsUsed() (int, error) {
	workers.Submit(work) // want `droppedresult`
	return 1, nil
}

func usedAsAValue() error {
	workers.Submit(work) // want `droppedresult`
	return nil
}

var Hook = usedAsAValue

func DropEveryError(mu *sync.Mutex, f *os.File, names []string, jobs chan func()) {
	releasedLater()
	if n, _ := resultIsUsed(); n > 0 {
		work()
	}
	closedLater(f)
	unlockedLater(mu)
	countedAllAtOnce(names)
	tasksNeedWhatComesBeforeTheWait(names)
	typeIsShadowed(url.URL{})
	laterTurnsWouldBeSkipped(names)
	breaksPastTheReturn(mu, len(names))
	usedAsAValue()
	consumer(jobs)
}
