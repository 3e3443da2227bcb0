//go:build scenarios

package together

import (
	"poolvet.test/fixes/scenario"
)

var Scenarios = map[string]func(){
	"enqueue":             func() { scenario.Request(CheckedAndDetached, 2) },
	"ReleasedAndDetached": func() { scenario.Request(ReleasedAndDetached, 1) },
}
