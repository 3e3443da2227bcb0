package driver

import (
	"fmt"
	"go/version"
	"regexp"
	"runtime"
)

// BuiltWith is the Go whose type checker is linked in. Tests change it.
var BuiltWith = runtime.Version()

// language also finds the version in that of a development or experimental build.
var language = regexp.MustCompile(`go\d+\.\d+`).FindString

// CheckGo returns an error if the go command, given by its GOVERSION, is of a
// later release than poolvet's type checker, which may then refuse its standard library.
func CheckGo(goVersion string) error {
	built, used := language(BuiltWith), language(goVersion)
	if built == "" || version.Compare(used, built) <= 0 {
		return nil
	}
	return fmt.Errorf("poolvet was built with %s, and the go command is %s; rebuild poolvet with %[2]s or later", built, used)
}
