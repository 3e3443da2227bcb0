package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
)

// handlerShare makes the default sizes of the shape handlers 1,000 and 10,000.
const handlerShare = 100

func scaleCommand(flags *flag.FlagSet, args []string) error {
	b, picked := newBench(flags), choose(flags, "shapes", shapes)
	tools := choose(flags, "tools", []tool{standalone, keepingFacts(vettool), keepingFacts(emptyvet)})
	small, large := flags.Int("small", 100_000, "`lines` of the smaller program"), flags.Int("large", 1_000_000, "`lines` of the larger one")
	if err := flags.Parse(args); err != nil || flags.NArg() > 0 {
		return errors.New("scale takes only flags")
	}
	return b.with(*tools, func() error {
		for _, shape := range *picked {
			sizes := [2]int{*small, *large}
			if shape == handlers {
				sizes = [2]int{*small / handlerShare, *large / handlerShare}
			}
			var medians [2]map[string]sample
			for i, lines := range sizes {
				dir, err := b.vacant(fmt.Sprint(shape, lines))
				if err != nil {
					return err
				}
				if err := generate(dir, shape, lines); err != nil {
					return err
				}
				if medians[i], err = b.time(warm, &module{dir: dir}, *tools); err != nil {
					return err
				}
			}
			fmt.Print(b.heading("Shape "+shape.String()+". "+warm.title), growthTable(*tools, sizes, medians))
		}
		return nil
	})
}

func keepingFacts(t tool) tool {
	t.args = slices.Concat(t.args, []string{"-work"})
	return t
}

// growthTable counts as facts only what a tool adds to emptyvet's files, which
// hold each package's types. The standalone command has the same facts, but never encodes them.
func growthTable(tools []tool, sizes [2]int, medians [2]map[string]sample) *table {
	t := newTable(facts)
	for _, tool := range tools {
		var at [2]sample
		for i, lines := range sizes {
			at[i] = medians[i][tool.name]
			at[i][facts] = max(at[i][facts]-medians[i][emptyvet.name][facts], 0)
			t.addFigures(fmt.Sprintf("%s, %d lines", tool, lines), at[i])
		}
		t.addRatios(tool.name+", growth", at[1], at[0])
	}
	return t
}
