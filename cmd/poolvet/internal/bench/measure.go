package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A sample holds the figures of one run.
type sample [figures]float64

const (
	wall   = iota // seconds
	cpu           // seconds, user and system, of all the processes
	memory        // peak MB of the largest process
	facts         // MB
	figures
)

const megabyte = 1 << 20

func (b *bench) measure(t tool, dir string, c caches) (sample, error) {
	cmd, err := b.command(t)
	if err != nil {
		return sample{}, err
	}
	// Output held in this process would raise its peak memory, which a child starts from.
	log, err := os.Create(filepath.Join(b.work, t.name+".log"))
	if err != nil {
		return sample{}, err
	}
	defer log.Close() //nolint:errcheck // only the child writes to it
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	cmd.Env = slices.Concat(cmd.Environ(), c.env(), t.env)

	start := time.Now()
	err = cmd.Run()
	elapsed, state := time.Since(start), cmd.ProcessState
	if err != nil && (state == nil || state.ExitCode() != t.findings) {
		return sample{}, fmt.Errorf("%w; see %s", err, log.Name())
	}
	factBytes, err := c.factBytes()
	return sample{
		wall:   elapsed.Seconds(),
		cpu:    (state.UserTime() + state.SystemTime()).Seconds(),
		memory: float64(peakBytes(state)) / megabyte,
		facts:  float64(factBytes) / megabyte,
	}, err
}

// median takes the median of each figure on its own.
func median(samples []sample) (m sample) {
	for figure := range m {
		var values []float64
		for _, s := range samples {
			values = append(values, s[figure])
		}
		slices.Sort(values)
		m[figure] = (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	return m
}
