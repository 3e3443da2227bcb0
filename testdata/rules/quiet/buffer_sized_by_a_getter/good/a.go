package vacuum

import "time"

type Replicas interface {
	Count() int
	All() []string
}

func Compact(replicas Replicas, compact func(string) bool) bool {
	all := replicas.All()
	answers := make(chan bool, replicas.Count())
	for _, replica := range all {
		go func() { answers <- compact(replica) }()
	}
	ok := true
	for range all {
		select {
		case answer := <-answers:
			ok = ok && answer
		case <-time.After(time.Minute):
			return false
		}
	}
	return ok
}
