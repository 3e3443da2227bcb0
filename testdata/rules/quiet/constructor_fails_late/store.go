package store

import (
	"fmt"
	"os"

	"github.com/gammazero/workerpool"
)

type store struct{ writers *workerpool.WorkerPool }

func open(dir string) (*store, error) {
	s := &store{workerpool.New(4)}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("open %s: %w", dir, err)
	}
	return s, nil
}

func Compact(dir string, compact func()) error {
	s, err := open(dir)
	if err != nil {
		return err
	}
	s.writers.Submit(compact)
	s.writers.StopWait()
	return nil
}
