package witnesses

import "sync"

func Gather(witnesses []string, sign func(string) string, enough func([]string) bool) (signatures []string) {
	answers := make(chan string, len(witnesses))
	var wg sync.WaitGroup
	for _, witness := range witnesses {
		wg.Go(func() { answers <- sign(witness) })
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
