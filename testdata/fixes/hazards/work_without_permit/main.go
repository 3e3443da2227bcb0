// The work is done even when the acquire fails.
package main

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"
)

var permits = semaphore.NewWeighted(1)

// Somebody else has the permit.
var _ = permits.TryAcquire(1)

func save(ctx context.Context) error {
	permits.Acquire(ctx, 1) // want `slotleak`
	defer permits.Release(1)
	fmt.Println("saved")
	return nil
}

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	save(ctx)
}
