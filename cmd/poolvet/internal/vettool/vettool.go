// Package vettool runs poolvet under "go vet -vettool".
package vettool

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/analyzers/driver"
)

// Invoked reports whether the arguments, without the program's name, are those that the go command passes.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	if info, err := os.Stat(last); err == nil && info.Mode().IsRegular() && strings.HasSuffix(last, ".cfg") {
		return true
	}
	return len(args) == 1 && (last == "-flags" || last == "-V=full")
}

// Main checks the one package that the go command describes, and exits.
func Main() {
	debug.SetGCPercent(800) // the process is short, and nearly all that it allocates stays in use
	flag.Bool("advisory", false, "also give advice: run the rules that are off by default")
	args := os.Args[1:]
	// The go command asks for the version once, and shows why that failed. It exports its own.
	if err := driver.CheckGo(os.Getenv("GOVERSION")); err != nil && args[0] == "-V=full" {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	if config := args[len(args)-1]; strings.HasSuffix(config, ".cfg") {
		if err := prepare(config, isOn(args, "fix")); err != nil {
			log.Fatal(err)
		}
		os.Args = slices.Concat(os.Args[:1], implied(args), args)
	}
	unitchecker.Main(analyzers.All...)
}

// isOn reports whether the last mention of a boolean flag turns it on.
func isOn(args []string, name string) (on bool) {
	for _, arg := range args {
		if given, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "="); given == name {
			on, _ = strconv.ParseBool(value)
			on = on || !hasValue
		}
	}
	return on
}

// implied returns the flags that keep advice off unless it is asked for, and
// that keep failures reported when only some rules are named.
func implied(args []string) (flags []string) {
	rules := driver.Rules()
	named := slices.ContainsFunc(rules, func(rule *driver.Rule) bool { return isOn(args, rule.Name) })
	if named {
		flags = append(flags, "-"+driver.Self)
	}
	for _, rule := range rules {
		if advise := isOn(args, "advisory"); rule.Advisory && (named || !advise) {
			flags = append(flags, "-"+rule.Name+"="+strconv.FormatBool(advise))
		}
	}
	return flags
}

// prepare makes each of the user's packages report its findings even when it is
// only a dependency. The go command caches a package's output without noting
// which it was, so the findings would be lost to a later run that names the package.
func prepare(path string, fixing bool) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var config unitchecker.Config
	if err := json.Unmarshal(data, &config); err != nil {
		return err
	}
	if !config.VetxOnly {
		driver.SetTargeted()
		return nil
	}
	origin := driver.Origin{Path: config.ImportPath, Dirs: []string{config.Dir}}
	origin.Module, origin.Version = config.ModulePath, config.ModuleVersion //nolint:staticcheck // Go 1.26 sets only these
	if config.Module != nil {
		origin.Module, origin.Version = config.Module.Path, config.Module.Version
	}
	if fixing || driver.RoleOf(origin, func() [][]byte { return nil }) != driver.Own {
		return nil
	}
	config.VetxOnly = false
	if data, err = json.Marshal(config); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}
