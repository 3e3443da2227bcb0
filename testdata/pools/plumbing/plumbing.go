// Package plumbing starts a goroutine for each channel of a list. Only those that work are a pool.
package plumbing

func Merge(names []string, out chan<- string) (sources []chan string) {
	for range names {
		sources = append(sources, make(chan string))
	}
	for _, source := range sources {
		go func() {
			for line := range source {
				out <- line
			}
		}()
	}
	return sources
}

func Discard(names []string) (sources []chan string) {
	for range names {
		sources = append(sources, make(chan string))
	}
	for _, source := range sources {
		go func() {
			for range source {
			}
		}()
	}
	return sources
}

func Work(names []string, handle func(string)) (shards []chan string) {
	for range names {
		shards = append(shards, make(chan string)) // pool: channel
	}
	for _, shard := range shards {
		go func() {
			for line := range shard {
				handle(line)
			}
		}()
	}
	return shards
}
