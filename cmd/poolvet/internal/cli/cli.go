// Package cli is the standalone command: its flags, subcommands and exit status.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/escape"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/output"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2 // some code was not analysed, or the call was wrong
)

// Main runs the command and returns its exit status.
func Main(args []string) int {
	paceGC()
	command := runCheck
	if len(args) > 0 {
		switch args[0] {
		case "help":
			args = []string{"-help"}
		case "explain":
			command, args = runExplain, args[1:]
		case "pools":
			command, args = runPools, args[1:]
		case "why":
			command, args = runWhy, args[1:]
		case "action":
			command, args = runAction, args[1:]
		}
	}
	status, err := command(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return exitClean
	case errors.As(err, new(annotatedError)):
		_ = output.GitHubError(os.Stdout, err) // there is nowhere left to report a failure
	case err != nil:
		for line := range strings.SplitSeq("poolvet: "+err.Error(), "\n") {
			fmt.Fprintln(os.Stderr, escape.Line(line))
		}
	default:
		return status
	}
	return exitTrouble
}

// An annotatedError is reported as a GitHub annotation.
type annotatedError struct{ error }

// The values of -fail-on.
const (
	failOnAny    = "any"
	failOnFaults = "faults"
	failOnNone   = "none"
)

var failOnValues = []string{failOnAny, failOnFaults, failOnNone}

func (o *options) statusOf(run *output.Run) int {
	fails := func(f check.Finding) bool {
		return o.failOn == failOnAny || o.failOn == failOnFaults && !run.IsAdvice(f)
	}
	switch {
	case len(run.Failures) > 0:
		return exitTrouble
	case slices.ContainsFunc(run.Findings, fails):
		return exitFindings
	}
	return exitClean
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// takesEscapes reports whether f understands colours and cursor movement.
func takesEscapes(f *os.File) bool { return isTerminal(f) && os.Getenv("TERM") != "dumb" }

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func printVersion() error {
	_, err := fmt.Printf("poolvet %s, built with %s\n", version(), runtime.Version())
	return err
}
