package library

import (
	"context"
	"log"

	"golang.org/x/sync/semaphore"
)

const parallelLookups = 20

func Describe(shelves [][]string, title func(isbn string) (string, error)) ([][]string, error) {
	titles := make([][]string, len(shelves))
	for i := range shelves {
		titles[i] = make([]string, len(shelves[i]))
	}
	ctx := context.TODO()
	failures := make(chan error)
	gate := semaphore.NewWeighted(parallelLookups)
	for s, shelf := range shelves {
		for b, isbn := range shelf {
			if err := gate.Acquire(ctx, 1); err != nil {
				log.Panic(err)
			}
			go func() {
				t, err := title(isbn)
				if err != nil {
					failures <- err // want "send on failures has to wait"
				} else {
					titles[s][b] = t
				}
				gate.Release(1)
			}()
		}
	}
	go func() {
		if err := gate.Acquire(ctx, parallelLookups); err != nil {
			log.Panic(err)
		}
		close(failures)
	}()
	for err := range failures {
		return nil, err
	}
	return titles, nil
}
