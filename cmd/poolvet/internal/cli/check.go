package cli

import (
	"errors"
	"os"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/output"
)

func runCheck(args []string) (int, error) {
	var o options
	if err := o.parseCheckFlags(args); err != nil {
		return 0, err
	}
	status, err := o.check()
	if err != nil && o.format == "github" {
		err = annotatedError{err}
	}
	return status, err
}

func (o *options) check() (int, error) {
	switch {
	case o.version:
		return exitClean, printVersion()
	case o.writeBaseline != "":
		return o.recordBaseline()
	}
	_, run, err := o.find()
	if err != nil {
		return 0, err
	}
	switch {
	case o.diff:
		return o.statusOf(run), printDiff(run)
	case o.fix:
		if run, err = o.applyFixes(run); err != nil {
			return 0, err
		}
	}
	return o.statusOf(run), o.print(run)
}

func (o *options) print(run *output.Run) error {
	format := output.Plain
	switch o.format {
	case "github":
		return printForGitHub(run)
	case "json":
		format = output.JSON
	case "sarif":
		format = output.SARIF
	case "gitlab":
		format = output.GitLab
	default:
		if o.trail || isTerminal(os.Stdout) {
			format = output.Rich{Colour: takesEscapes(os.Stdout) && os.Getenv("NO_COLOR") == ""}.Write
		}
	}
	return printWithFailures(format, run)
}

func printWithFailures(format output.Format, run *output.Run) error {
	if err := format(os.Stdout, run); err != nil {
		return err
	}
	return output.Failures(os.Stderr, run)
}

// printForGitHub prints no plain lines, which setup-go's problem matcher would
// turn into a second set of annotations.
func printForGitHub(run *output.Run) error {
	if err := output.GitHub(os.Stdout, run); err != nil {
		return err
	}
	if name := os.Getenv("GITHUB_STEP_SUMMARY"); name != "" {
		return writeFile(name, os.O_APPEND, output.StepSummary, run)
	}
	return nil
}

func writeFile(name string, mode int, format output.Format, run *output.Run) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(format(f, run), f.Close())
}
