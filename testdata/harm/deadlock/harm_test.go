package deadlock_test

import (
	"errors"
	"slices"
	"testing"

	"poolvet.test/harm"
	"poolvet.test/harm/deadlock/broken"
	"poolvet.test/harm/deadlock/repaired"
)

func TestTheFeederOutlastsItsWorkers(t *testing.T) {
	errDiskFull := errors.New("disk full")
	run := func(moveAll func([]string, func(string) error) error) (finished bool, err error) {
		harm.Run(t, func(*testing.T) {
			finished = harm.Finishes(func() {
				err = moveAll(slices.Repeat([]string{"file"}, 9), func(string) error { return errDiskFull })
			}, func() {})
		})
		return finished, err
	}
	if finished, _ := run(broken.MoveAll); finished {
		t.Error("broken: finished, want a hang at the ninth file")
	}
	if finished, err := run(repaired.MoveAll); !finished || !errors.Is(err, errDiskFull) {
		t.Errorf("repaired: finished is %t with %v, want true and %v", finished, err, errDiskFull)
	}
}
