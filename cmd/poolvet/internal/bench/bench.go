package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
)

// A bench is the place where tools are installed and run.
type bench struct {
	work    string // keeps the binaries and the compile cache from one use to the next
	scratch string // inside work, and removed at the end
	runs    int
	filled  map[caches]bool // a tool has run with them
}

func newBench(flags *flag.FlagSet) *bench {
	b := &bench{filled: map[caches]bool{}}
	flags.StringVar(&b.work, "work", filepath.Join(os.TempDir(), "poolvet-bench"), "`directory` for the binaries and caches")
	flags.IntVar(&b.runs, "runs", 3, "timed runs of each tool")
	return b
}

// with installs the tools, does the job and cleans up.
func (b *bench) with(tools []tool, job func() error) (err error) {
	if b.runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	if b.work, err = filepath.Abs(b.work); err != nil {
		return err
	}
	if err := os.MkdirAll(b.path("bin"), 0o777); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp(b.work, "scratch"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if err := b.install(tools); err != nil {
		return err
	}
	return job()
}

func (b *bench) path(elem ...string) string { return filepath.Join(b.work, filepath.Join(elem...)) }

// vacant returns a place for a module. The compile cache goes by the
// directory, so using the same one each time spares the next use from compiling.
func (b *bench) vacant(name string) (string, error) {
	dir := b.path("bench-modules", name)
	return dir, os.RemoveAll(dir)
}

func (b *bench) cachesOf(t tool) caches { return caches(filepath.Join(b.scratch, t.name)) }

// time returns each tool's medians in one situation.
func (b *bench) time(s situation, m *module, tools []tool) (map[string]sample, error) {
	first := 1
	switch {
	case s.edit != nil:
		first = 0 // brings the caches up to date, and is not counted
	case s.analysed:
		first = -1 // poolvet may confirm its list of packages in a second run
	}
	needsReset := func(t tool) bool { return !s.analysed || !b.filled[b.cachesOf(t)] }
	if s.compiled && slices.ContainsFunc(tools, needsReset) {
		if err := b.compile(m.dir, tools); err != nil {
			return nil, err
		}
	}
	samples := map[string][]sample{}
	for run := first; run <= b.runs; run++ {
		if s.edit != nil && run > 0 {
			if err := s.edit(m); err != nil {
				return nil, err
			}
		}
		for i := range tools {
			t := tools[(i+run-first)%len(tools)] // each takes its turn at going first
			caches := b.cachesOf(t)
			if needsReset(t) {
				if err := b.reset(caches, s.compiled); err != nil {
					return nil, err
				}
			}
			got, err := b.measure(t, m.dir, caches)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", t, err)
			}
			b.filled[caches] = true
			log.Printf("%s, run %d of %d: %s took %.2f s", s, run, b.runs, t, got[wall])
			if run > 0 {
				samples[t.name] = append(samples[t.name], got)
			}
		}
	}
	medians := map[string]sample{}
	for name, samples := range samples {
		medians[name] = median(samples)
	}
	return medians, nil
}
