// Package heap has workers on a heap under a sync.Cond.
package heap

import (
	"container/heap"
	"sync"
)

type Job struct {
	Rank int
	Run  func()
}

type byRank []*Job

func (h byRank) Len() int           { return len(h) }
func (h byRank) Less(i, j int) bool { return h[i].Rank < h[j].Rank }
func (h byRank) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byRank) Push(job any)      { *h = append(*h, job.(*Job)) }

func (h *byRank) Pop() any {
	job := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return job
}

type Queue struct {
	mu     sync.Mutex
	filled *sync.Cond
	jobs   byRank
}

func New(workers int) *Queue {
	q := &Queue{} // pool: locked queue
	q.filled = sync.NewCond(&q.mu)
	for range workers {
		go func() {
			for {
				q.take().Run()
			}
		}()
	}
	return q
}

func (q *Queue) Put(job *Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	heap.Push(&q.jobs, job)
	q.filled.Signal()
}

func (q *Queue) take() *Job {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.jobs) == 0 {
		q.filled.Wait()
	}
	return heap.Pop(&q.jobs).(*Job)
}
