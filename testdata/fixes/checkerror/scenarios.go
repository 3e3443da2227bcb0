//go:build scenarios

package checkerror

import (
	"fmt"

	"poolvet.test/fixes/scenario"
)

var Scenarios = map[string]func(){
	"submit":     whenFull(submit),
	"zeroValues": whenFull(func() error { _, _, _, _, _, _, _, err := zeroValues[int](); return err }),
	"Counted":    func() { fmt.Println(Counted([]string{"a", "b"})) },
	"wait":       fails(func() error { return wait("missing") }),
	"resultKept": fails(func() error { _, err := resultKept("missing"); return err }),
	"errIsTaken": fails(func() error { _, _, err := errIsTaken("missing"); return err }),
}

func fails(run func() error) func() {
	return func() {
		scenario.Fault(run() == nil, "the error is lost")
		fmt.Println("returned")
	}
}

func whenFull(run func() error) func() {
	return fails(func() error {
		for range workers.Cap() {
			workers.Submit(func() { select {} })
		}
		return run()
	})
}
