package recent

import (
	"log"
	"net/http"
	"sync"
)

type Queue struct {
	mu   sync.Mutex
	more *sync.Cond
	jobs []func()
}

func New() *Queue {
	q := new(Queue)
	q.more = sync.NewCond(&q.mu)
	for range 4 {
		go q.work()
	}
	return q
}

func (q *Queue) work() {
	for {
		q.mu.Lock()
		for len(q.jobs) == 0 {
			q.more.Wait()
		}
		job := q.jobs[0]
		q.jobs = q.jobs[1:]
		q.mu.Unlock()
		job()
	}
}

func (q *Queue) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) >= 100 {
		log.Print("dropped the oldest job")
		q.jobs = q.jobs[1:]
	}
	q.jobs = append(q.jobs, func() { log.Print("ran") })
	q.more.Signal()
}
