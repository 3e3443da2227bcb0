//go:build scenarios

package drain

import (
	"fmt"
	"strings"

	"poolvet.test/fixes/scenario"
)

var Scenarios = map[string]func(){
	"Direct":   indexes(Direct),
	"Deferred": indexes(Deferred),
}

func indexes(run func([]string)) func() {
	return func() {
		names := strings.Split("abcdefghijklmnopqrstuvwxyz", "")
		run(names)
		mu.Lock()
		defer mu.Unlock()
		scenario.Fault(indexed != len(names), "tasks are lost")
		fmt.Println("returned")
	}
}
