//go:build pond21

package main

import (
	"github.com/alitto/pond/v2"
	conc "github.com/sourcegraph/conc/pool"
)

var subjects = []subject{
	madeByPond(call(pond.NewPool, 2)),
	made(call(conc.New), twoAtOnce),
	made(call(conc.New), twoAtOnce, call("WithErrors")),
	made(call(conc.NewWithResults[int]), call("WithContext", background), twoAtOnce),
}
