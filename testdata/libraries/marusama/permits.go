// This semaphore's permits must each come back once, too.
package permits

import (
	"context"

	"github.com/marusama/semaphore/v2"
	"poolvet.test/rules/remote"
)

var permits, tried = semaphore.New(4), semaphore.New(4)

func Kept(ctx context.Context) error {
	if err := permits.Acquire(ctx, 1); err != nil { // want "slotleak"
		return err
	}
	if err := remote.Call(ctx, "a"); err != nil {
		return err
	}
	permits.Release(1)
	return nil
}

func Returned() error {
	if !tried.TryAcquire(1) {
		return context.Canceled
	}
	defer tried.Release(1)
	return remote.Send("a")
}
