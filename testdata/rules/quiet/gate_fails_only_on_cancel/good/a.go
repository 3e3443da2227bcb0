package batches

import "context"

type Gate interface {
	Enter(context.Context) error
	Leave()
}

func Sizes(gate Gate, keys []string, size func(string) int) (total int) {
	sizes := make(chan int, len(keys))
	for _, key := range keys {
		if gate.Enter(context.Background()) != nil {
			break
		}
		go func() {
			defer gate.Leave()
			sizes <- size(key)
		}()
	}
	for range keys {
		total += <-sizes
	}
	return total
}
