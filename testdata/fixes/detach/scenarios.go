//go:build scenarios

package detach

import (
	"poolvet.test/fixes/scenario"
)

var Scenarios = map[string]func(){
	"HandlerKeepsItsOwn": func() { scenario.Request(HandlerKeepsItsOwn, 2) },
	"TakenInTheTask":     func() { scenario.Request(TakenInTheTask, 2) },
	"NamesClash":         func() { scenario.Request(NamesClash, 3) },
	"NamedTask":          func() { scenario.Request(NamedTask, 1) },
	"UnderASemaphore":    func() { scenario.Request(UnderASemaphore, 1) },
	"SetsItsOwnTimeout":  func() { scenario.Request(SetsItsOwnTimeout, 1) },
	"Dot":                func() { scenario.Request(Dot, 1) },
	"Renamed":            func() { scenario.Request(Renamed, 1) },
	"Shadowed":           func() { scenario.Request(Shadowed, 1) },
}
