// Bench times package executor beside other Go pools and prints Markdown tables.
//
//	go run . [-rounds n] [-time d] [-run regexp] [-cpuprofile file]
//	go run . -http
//
// Contenders take turns within each round, so that a busy machine slows them
// alike, and each figure is the median of the rounds.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"time"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	var s schedule
	flag.IntVar(&s.rounds, "rounds", 9, "turns for each contender")
	flag.DurationVar(&s.turn, "time", 40*time.Millisecond, "length of a turn")
	pattern := flag.String("run", "", "time only what matches this `regexp`, against \"row/contender\"")
	profile := flag.String("cpuprofile", "", "write a CPU profile to `file`")
	overloadHTTP := flag.Bool("http", false, "overload a server on the loopback interface, and time nothing else")
	flag.Parse()
	if *overloadHTTP {
		fmt.Print(overloadTable(httpOverloads(), overHTTP))
		return nil
	}
	if s.rounds < 1 || s.turn <= 0 {
		return errors.New("-rounds and -time must be positive")
	}
	if s.filter, err = regexp.Compile(*pattern); err != nil {
		return fmt.Errorf("-run: %w", err)
	}
	if *profile != "" {
		file, createErr := os.Create(*profile)
		if createErr != nil {
			return createErr
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	fmt.Printf("%s %s/%s, GOMAXPROCS %d, median of %d rounds. Times are in ns; ratio is the best peer's time over executor's.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), s.rounds)
	for _, t := range tables() {
		fmt.Print(t.render(s))
	}
	return nil
}

func tables() []table { return []table{tinyTasks(), otherShapes(), allocations(), otherCalls()} }

// check stops the benchmark: a contender that fails has not done the work.
func check(err error) {
	if err != nil {
		panic(err)
	}
}
