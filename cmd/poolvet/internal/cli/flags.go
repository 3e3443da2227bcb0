package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

const usage = `poolvet finds faults in the way Go programs use goroutine pools.

  poolvet [flags] [packages]         check the packages (default: every module below)
  poolvet [flags] FILE.go...         check the packages of the files
  poolvet why [flags] FILE:LINE      say what was concluded about the pool on a line
  poolvet pools [flags] [packages]   list the program's pools
  poolvet explain [RULE]             print a rule's page, or list the rules
  go vet -vettool=$(which poolvet)   check under go vet

Exit status: 0 clean, 1 findings, 2 some code was not analysed or the call was wrong.
Results are cached. POOLVET_CACHE names the directory, or is off.

`

// options are what the user asked for. File names are relative to dir.
type options struct {
	dir      string
	patterns []string
	tags     string
	tests    bool
	format   string
	cache    *cache.Cache

	exclude     []string
	excluded    check.Excluded // made of those
	skipUnbuilt bool
	failOn      string

	advisory bool
	rules    map[string]bool // those named by a flag

	baseline, writeBaseline string
	since                   string
	fix, diff               bool
	trail                   bool
	version                 bool

	namedLeftOut bool // -fix checks twice
}

// newFlagSet returns the flags that every loading command has. They cannot be
// global, where the vettool defines some of the same names.
func (o *options) newFlagSet() *flag.FlagSet {
	flags := flag.NewFlagSet("poolvet", flag.ContinueOnError)
	flags.StringVar(&o.dir, "C", ".", "run as if started in `dir`")
	flags.StringVar(&o.tags, "tags", "", "build `tags`, as for the go command")
	flags.BoolVar(&o.tests, "test", false, "check test files too")
	return flags
}

// newListingFlagSet returns the flags of a command that lists what it finds in packages.
func (o *options) newListingFlagSet(formats ...string) *flag.FlagSet {
	flags := o.newFlagSet()
	flags.Func("format", "output `format`: "+strings.Join(formats, ", "), choice(&o.format, formats...))
	flags.Func("exclude", "leave out the files and folders that match the `pattern`; may be repeated", func(pattern string) error {
		o.exclude = append(o.exclude, pattern)
		return nil
	})
	return flags
}

// choice gives the option the first of its values, and returns the function that sets another.
func choice(option *string, values ...string) func(string) error {
	*option = values[0]
	return func(value string) error {
		if !slices.Contains(values, value) {
			return fmt.Errorf("choose one of %s", strings.Join(values, ", "))
		}
		*option = value
		return nil
	}
}

func (o *options) parseCheckFlags(args []string) error {
	flags := o.newListingFlagSet("text", "json", "github", "sarif", "gitlab")
	flags.Func("fail-on", "the `findings` that give exit status 1: any (the default), faults (not advice) or none", choice(&o.failOn, failOnValues...))
	flags.BoolVar(&o.skipUnbuilt, "skip-unbuilt", false, "pass over named files that build constraints exclude")
	flags.BoolVar(&o.advisory, "advisory", false, "also run the rules that give advice")
	flags.StringVar(&o.baseline, "baseline", "", "hide the findings recorded in `file`")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "record the findings in `file`")
	flags.StringVar(&o.since, "since", "", "show only the findings that the merge base with `rev` does not have")
	flags.BoolVar(&o.fix, "fix", false, "apply the fixes, and report what remains")
	flags.BoolVar(&o.diff, "diff", false, "print the fixes as a diff, and change no file")
	flags.BoolVar(&o.trail, "trail", false, "show source lines and trails in a pipe too")
	flags.BoolVar(&o.version, "version", false, "print the version")
	o.rules = map[string]bool{}
	for _, rule := range driver.Rules() {
		flags.BoolFunc(rule.Name, "run this rule alone, or with =false skip it: "+rule.Summary, func(value string) (err error) {
			o.rules[rule.Name], err = strconv.ParseBool(value)
			return err
		})
	}
	if err := o.parse(flags, args); err != nil {
		return err
	}
	switch {
	case o.writeBaseline != "" && (o.baseline != "" || o.since != "" || o.fix || o.diff || o.format != "text"):
		return errors.New("-write-baseline records every finding, so it cannot go with -baseline, -since, -fix, -diff or -format")
	case o.diff && o.format != "text":
		return errors.New("-diff and -format would both write to standard output")
	}
	return nil
}

func (o *options) parse(flags *flag.FlagSet, args []string) error {
	flags.SetOutput(io.Discard)
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		fmt.Print(usage)
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
		return err
	} else if err != nil {
		return fmt.Errorf("%w; see poolvet -h", err)
	}
	o.patterns = flags.Args()
	return o.complete()
}

// complete checks the directory and the patterns.
func (o *options) complete() (err error) {
	for _, pattern := range o.patterns {
		if strings.HasPrefix(pattern, "-") {
			return fmt.Errorf("%s is not a package; flags go before the packages", pattern)
		}
	}
	if info, err := os.Stat(o.dir); err != nil {
		return err
	} else if !info.IsDir() {
		return fmt.Errorf("%s is not a directory", o.dir)
	}
	if o.dir, err = filepath.Abs(o.dir); err != nil {
		return err
	}
	if o.cache, err = cache.FromEnv(); err != nil {
		return err
	}
	o.excluded, err = check.Exclude(o.dir, o.exclude)
	return err
}

func (o *options) path(name string) string { return source.Abs(o.dir, name) }

// enabledRules follows go vet: naming any rule turns off the default ones.
func (o *options) enabledRules() map[string]bool {
	onlyNamed := slices.Contains(slices.Collect(maps.Values(o.rules)), true)
	enabled := map[string]bool{driver.Self: true, driver.AllRules: true}
	for _, rule := range driver.Rules() {
		on, named := o.rules[rule.Name]
		enabled[rule.Name] = on || !named && (rule.Advisory && o.advisory || !rule.Advisory && !onlyNamed)
	}
	return enabled
}
