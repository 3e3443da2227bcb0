//go:build scenarios

package acquirefirst

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"strings"

	"poolvet.test/fixes/scenario"
)

var Scenarios = map[string]func(){
	"Walk":               logs(1, func() { fmt.Println(Walk(".")) }),
	"Checked":            logs(9, func() { Checked(context.Background(), lines(9)) }),
	"CheckedInACallback": logs(1, func() { fmt.Println(CheckedInACallback(context.Background(), ".")) }),
	"OnOneLine":          logs(9, func() { OnOneLine(lines(9)) }),
}

func lines(n int) *bufio.Scanner {
	return bufio.NewScanner(strings.NewReader(strings.Repeat("line\n", n)))
}

func logs(n int, run func()) func() {
	return func() { scenario.Request(func(http.ResponseWriter, *http.Request) { run() }, n) }
}
