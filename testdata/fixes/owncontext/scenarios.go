//go:build scenarios

package owncontext

import (
	"poolvet.test/fixes/scenario"
)

var Scenarios = map[string]func(){
	"Unnamed":           func() { scenario.Request(Unnamed, 1) },
	"Named":             func() { scenario.Request(Named, 1) },
	"Blank":             func() { scenario.Request(Blank, 1) },
	"SubmittedDetached": func() { scenario.Request(SubmittedDetached, 2) },
}
