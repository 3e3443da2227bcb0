// The tasks wait for a cancel that is held in a field.
package main

import (
	"context"
	"fmt"
	"time"

	"github.com/alitto/pond"
)

type S struct {
	pool   *pond.WorkerPool
	ctx    context.Context
	cancel context.CancelFunc
}

func (s *S) Watch(id int) { s.pool.Submit(func() { <-s.ctx.Done() }) }
func (s *S) Close() {
	s.pool.Stop() // want `shutdown`
	s.cancel()
}
func main() {
	ctx, cancel := context.WithCancel(context.Background())
	s := &S{pond.New(4, 100), ctx, cancel}
	for i := range 3 {
		s.Watch(i)
	}
	time.Sleep(10 * time.Millisecond)
	s.Close()
	fmt.Println("closed")
}
