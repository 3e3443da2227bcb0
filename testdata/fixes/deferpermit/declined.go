package deferpermit

import (
	"context"
	"os"
	"sync"
	"time"
)

func InALoop(names []string) error {
	for _, name := range names {
		slots <- struct{}{} // want `slotleak`
		if err := os.Remove(name); err != nil {
			return err
		}
		<-slots
	}
	return nil
}

func BlocksAfterTheRelease(name string) error {
	slots <- struct{}{} // want `slotleak`
	if err := os.Remove(name); err != nil {
		return err
	}
	<-slots
	time.Sleep(time.Hour)
	return nil
}

func WaitsInADefer(name string, wg *sync.WaitGroup) error {
	slots <- struct{}{} // want `slotleak`
	defer wg.Wait()
	if err := os.Remove(name); err != nil {
		return err
	}
	<-slots
	return nil
}

func WeightKnownLater(ctx context.Context, name string) error {
	if err := permits.Acquire(ctx, 1); err != nil { // want `slotleak`
		return err
	}
	if err := os.Remove(name); err != nil {
		return err
	}
	const weight = 1
	permits.Release(weight)
	return nil
}
