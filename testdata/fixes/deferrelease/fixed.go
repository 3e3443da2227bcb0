package deferrelease

import (
	"log"
	"net/http"
	"sync"

	"github.com/alitto/pond"
	"github.com/gammazero/workerpool"
	"github.com/panjf2000/ants/v2"
)

func work() { log.Print("worked") }

func AfterTheCheck(w http.ResponseWriter, r *http.Request) {
	workers, err := ants.NewPool(4) // want `poolleak`
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	} // nothing to release

	// One task is enough.
	_ = workers.Submit(work)
}

func ErrorIgnored(w http.ResponseWriter, r *http.Request) {
	workers, _ := ants.NewPool(4) // want `poolleak`
	_ = workers.Submit(work)
}

func Draining(w http.ResponseWriter, r *http.Request) {
	var workers = pond.New(4, 16) // want `poolleak`
	workers.Submit(work)
}

func InABranch(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPost {
		workers := workerpool.New(4) // want `poolleak`
		workers.SubmitWait(work)
	}
}

func Joined(w http.ResponseWriter, r *http.Request) {
	workers := workerpool.New(4) // want `poolleak`
	var wg sync.WaitGroup
	for range 2 {
		wg.Add(1)
		workers.Submit(func() {
			defer wg.Done()
			log.Print(r.UserAgent())
		})
	}
	wg.Wait()
}
