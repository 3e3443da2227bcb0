//go:build scenarios

package deferpermit

import (
	"context"
	"fmt"
	"os"

	"poolvet.test/fixes/scenario"
)

var Scenarios = map[string]func(){
	"Checked":         tries(func(name string) error { _, err := Checked(context.Background(), name); return err }),
	"Channel":         tries(Channel),
	"Select":          tries(func(name string) error { return Select(context.Background(), name) }),
	"DeferredTooLate": tries(DeferredTooLate),
}

func tries(run func(name string) error) func() {
	return func() {
		fmt.Println(os.WriteFile("there", nil, 0o666), run("there"), run("missing"), run(""))
		scenario.Fault(len(slots) > 0 || !permits.TryAcquire(4), "a permit is lost")
	}
}
