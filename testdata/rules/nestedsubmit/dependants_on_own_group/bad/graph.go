package graph

import (
	"sync"

	"golang.org/x/sync/errgroup"
)

type Node struct {
	Name string
	Next []*Node
}

type Walk struct {
	mu   sync.Mutex
	seen map[string]bool
}

func (w *Walk) claim(name string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	first := !w.seen[name]
	w.seen[name] = true
	return first
}

func (w *Walk) start(g *errgroup.Group, nodes []*Node) {
	for _, node := range nodes {
		if !w.claim(node.Name) {
			continue
		}
		g.Go(func() error { // want "blocking submit to its own pool"
			w.start(g, node.Next)
			return nil
		})
	}
}

func (w *Walk) Run(roots []*Node) error {
	var g errgroup.Group
	g.SetLimit(4)
	w.start(&g, roots)
	return g.Wait()
}
