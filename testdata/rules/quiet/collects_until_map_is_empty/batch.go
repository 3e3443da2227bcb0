package batch

import "os"

func Run(paths map[string]bool) error {
	type r struct {
		p   string
		err error
	}
	res := make(chan r)
	pending := map[string]bool{}
	for p := range paths {
		pending[p] = true
		go func() { res <- r{p, os.Remove(p)} }()
	}
	var first error
	for len(pending) > 0 {
		x := <-res
		delete(pending, x.p)
		if x.err != nil {
			first = x.err
		}
	}
	return first
}
