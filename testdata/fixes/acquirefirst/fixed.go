package acquirefirst

import (
	"bufio"
	"context"
	"io/fs"
	"log"
	"path/filepath"
	"sync"

	"golang.org/x/sync/semaphore"
)

func tag(name string) { log.Print(name) }

func Walk(root string) error {
	var wg sync.WaitGroup
	defer wg.Wait()
	slots := make(chan struct{}, 4)
	return filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		wg.Add(1)
		go func() { // want `unboundedqueue`
			defer wg.Done()
			// Only a few at once.
			slots <- struct{}{} // may wait
			defer func() { <-slots }()
			tag(path)
		}()
		return err
	})
}

func Checked(ctx context.Context, lines *bufio.Scanner) {
	var wg sync.WaitGroup
	permits := semaphore.NewWeighted(4)
	for lines.Scan() {
		line := lines.Text()
		wg.Add(1)
		go func() { // want `unboundedqueue`
			defer wg.Done()
			if err := permits.Acquire(ctx, 1); err != nil {
				// Someone gave up.
				log.Printf("%s: %v", line, err)
				return // nothing to release
			}
			defer permits.Release(1)
			tag(line)
		}()
	}
	wg.Wait()
}

func CheckedInACallback(ctx context.Context, root string) error {
	var wg sync.WaitGroup
	defer wg.Wait()
	permits := semaphore.NewWeighted(4)
	return filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		wg.Go(func() { // want `unboundedqueue`
			if err := permits.Acquire(ctx, 1); err != nil {
				log.Print(err)
				return
			}
			defer permits.Release(1)
			tag(path)
		})
		return nil
	})
}

func OnOneLine(lines *bufio.Scanner) {
	slots := make(chan struct{}, 4)
	for lines.Scan() {
		go func() { slots <- struct{}{}; defer func() { <-slots }(); tag("a line") }() // want `unboundedqueue`
	}
}
