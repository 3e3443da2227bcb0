package witnesses

import "sync"

func Gather(witnesses []string, sign func(string) string, enough func([]string) bool) (signatures []string) {
	answers := make(chan string)
	var wg sync.WaitGroup
	for _, witness := range witnesses {
		wg.Go(func() { answers <- sign(witness) }) // want "a task blocks for ever sending on answers"
	}
	go func() {
		wg.Wait()
		close(answers)
	}()
	for signature := range answers {
		if signatures = append(signatures, signature); enough(signatures) {
			break
		}
	}
	return signatures
}
