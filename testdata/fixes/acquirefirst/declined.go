package acquirefirst

import (
	"bufio"
	"context"
	"log"
	"sync"

	"golang.org/x/sync/semaphore"
)

func ResultsReadAfterTheLoop(lines *bufio.Scanner) (total int) {
	slots, sizes, n := make(chan struct{}, 4), make(chan int), 0
	for ; lines.Scan(); n++ {
		line := lines.Text()
		go func() { // want `unboundedqueue`
			slots <- struct{}{}
			defer func() { <-slots }()
			sizes <- len(line)
		}()
	}
	for range n {
		total += <-sizes
	}
	return total
}

func FailureWouldSkipTheRest(ctx context.Context, lines *bufio.Scanner) {
	permits := semaphore.NewWeighted(4)
	for lines.Scan() {
		line := lines.Text()
		go func() { // want `unboundedqueue`
			if err := permits.Acquire(ctx, 1); err != nil {
				log.Print(err)
				return
			}
			defer permits.Release(1)
			tag(line)
		}()
		log.Print("started ", line)
	}
}

func CountedEarlier(ctx context.Context, lines *bufio.Scanner) {
	var wg sync.WaitGroup
	permits := semaphore.NewWeighted(4)
	for lines.Scan() {
		wg.Add(1)
		line := lines.Text()
		go func() { // want `unboundedqueue`
			defer wg.Done()
			if err := permits.Acquire(ctx, 1); err != nil {
				log.Print(err)
				return
			}
			defer permits.Release(1)
			tag(line)
		}()
	}
	wg.Wait()
}

func UsesAParameter(lines *bufio.Scanner) {
	slots := make(chan struct{}, 4)
	for lines.Scan() {
		go func(own chan struct{}, line string) { // want `unboundedqueue`
			own <- struct{}{}
			defer func() { <-own }()
			tag(line)
		}(slots, lines.Text())
	}
}

var crawlers = make(chan struct{}, 4)

func Recursive(links *bufio.Scanner, fetch func(string) *bufio.Scanner) {
	for links.Scan() {
		link := links.Text()
		go func() { // want `unboundedqueue`
			crawlers <- struct{}{}
			defer func() { <-crawlers }()
			follow(link, fetch)
		}()
	}
}

func follow(link string, fetch func(string) *bufio.Scanner) { Recursive(fetch(link), fetch) }

func UnderALock(mu *sync.Mutex, lines *bufio.Scanner, seen map[string]bool) {
	slots := make(chan struct{}, 4)
	mu.Lock()
	defer mu.Unlock()
	for lines.Scan() {
		line := lines.Text()
		go func() { // want `unboundedqueue`
			slots <- struct{}{}
			defer func() { <-slots }()
			mu.Lock()
			seen[line] = true
			mu.Unlock()
		}()
	}
}

func WorkIsOutOfSight(lines *bufio.Scanner, work func()) {
	slots := make(chan struct{}, 4)
	for lines.Scan() {
		go func() { // want `unboundedqueue`
			slots <- struct{}{}
			defer func() { <-slots }()
			work()
		}()
	}
}

func MayHaveNoRoom(lines *bufio.Scanner, limit int) {
	slots := make(chan struct{}, limit)
	for lines.Scan() {
		go func() { // want `unboundedqueue`
			slots <- struct{}{}
			defer func() { <-slots }()
			tag("a line")
		}()
	}
}
