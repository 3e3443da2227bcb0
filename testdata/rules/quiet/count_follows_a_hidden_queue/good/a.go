package walking

import "sync"

type Queue interface {
	Put(string)
	Take() string
}

func Walk(q Queue, list func(string) ([]string, error)) {
	var pending sync.WaitGroup
	pending.Add(1)
	q.Put("/")
	for range 4 {
		go func() {
			for {
				dir := q.Take()
				if dir == "" {
					return
				}
				if children, err := list(dir); err == nil {
					for _, child := range children {
						pending.Add(1)
						q.Put(child)
					}
				}
				pending.Done()
			}
		}()
	}
	pending.Wait()
}
