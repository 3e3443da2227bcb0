package main

import (
	"flag"
	"fmt"
	"runtime"
)

// A situation is a state of the caches in which tools are timed.
type situation struct {
	name, title string
	compiled    bool                // the compile cache is warm
	analysed    bool                // the tool has run before
	edit        func(*module) error // what has changed since
}

func (s situation) String() string { return s.name }

var (
	warm = situation{name: "warm", title: "Compile cache warm, first analysis", compiled: true}

	situations = []situation{
		{name: "fresh", title: "Fresh CI runner: modules downloaded, all caches empty"},
		warm,
		{name: "unchanged", title: "Nothing changed", compiled: true, analysed: true},
		{name: "leaf", title: "A call added to a function of the largest package that none imports", compiled: true, analysed: true, edit: (*module).editLeaf},
		{name: "line", title: "An assignment added to a function of the most widely imported package", compiled: true, analysed: true, edit: (*module).shiftCore},
		{name: "core", title: "A call added to a function of the most widely imported package", compiled: true, analysed: true, edit: (*module).editCore},
		{name: "api", title: "An exported function added to the most widely imported package", compiled: true, analysed: true, edit: (*module).extendCore},
	}
)

// comparisons lists the ratios that are printed, as numerator and denominator.
var comparisons = [][2]tool{
	{vet, standalone}, {staticcheck, standalone}, {errcheck, standalone},
	{uncached, standalone}, {since, standalone}, {why, standalone}, {pools, standalone}, {modules, standalone},
	{vettool, emptyvet}, {vettool, vet}, {plugin, golangci},
}

func compareCommand(flags *flag.FlagSet, args []string) error {
	b, tools, picked := newBench(flags), choose(flags, "tools", allTools), choose(flags, "situations", situations)
	dir, err := parse(flags, args)
	if err != nil {
		return err
	}
	return b.with(*tools, func() error {
		m, err := b.prepare(dir)
		if err != nil {
			return err
		}
		for _, s := range *picked {
			medians, err := b.time(s, m, *tools)
			if err != nil {
				return err
			}
			fmt.Print(b.heading(s.title), comparisonTable(*tools, medians))
		}
		return nil
	})
}

func (b *bench) heading(title string) string {
	return fmt.Sprintf("\n%s (medians of %d; %s, %s/%s, %d CPUs)\n\n", title, b.runs, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
}

func comparisonTable(tools []tool, medians map[string]sample) *table {
	t := newTable(memory)
	for _, tool := range tools {
		t.addFigures(tool.name, medians[tool.name])
	}
	for _, pair := range comparisons {
		x, hasX := medians[pair[0].name]
		y, hasY := medians[pair[1].name]
		if hasX && hasY {
			t.addRatios(pair[0].name+" / "+pair[1].name, x, y)
		}
	}
	return t
}
