package batch

import "os"

func Run(paths []string, n int) error {
	res := make(chan error)
	running := 0
	var first error
	for _, p := range paths {
		if running == n {
			running--
			if first = <-res; first != nil {
				break
			}
		}
		running++
		go func() { res <- os.Remove(p) }()
	}
	for ; running > 0; running-- {
		if err := <-res; first == nil {
			first = err
		}
	}
	return first
}
