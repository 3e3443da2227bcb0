// Package async is a small wrapper of a library.
package async

import "github.com/gammazero/workerpool"

type Runner struct{ pool *workerpool.WorkerPool }

func New(n int) *Runner { return &Runner{workerpool.New(n)} }

func (r *Runner) Go(task func()) { r.pool.Submit(task) }
