package batch

import (
	"log"
	"os"
)

type Doc struct{ Body []byte }

func load(p string) (*Doc, error) {
	b, err := os.ReadFile(p)
	if err != nil {
		return nil, err
	}
	return &Doc{b}, nil
}
func Run(paths []string) (all []*Doc) {
	out := make(chan *Doc)
	for _, p := range paths {
		go func() {
			d, err := load(p)
			if err != nil {
				log.Print(err)
				out <- nil
			}
			if d != nil {
				out <- d
			}
		}()
	}
	for range paths {
		if d := <-out; d != nil {
			all = append(all, d)
		}
	}
	return all
}
