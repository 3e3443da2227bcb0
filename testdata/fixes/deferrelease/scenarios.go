//go:build scenarios

package deferrelease

import (
	"poolvet.test/fixes/scenario"
)

var Scenarios = map[string]func(){
	"AfterTheCheck": func() { scenario.Request(AfterTheCheck, 1) },
	"ErrorIgnored":  func() { scenario.Request(ErrorIgnored, 1) },
	"Draining":      func() { scenario.Request(Draining, 1) },
	"InABranch":     func() { scenario.Request(InABranch, 1) },
	"Joined":        func() { scenario.Request(Joined, 2) },
}
