package tenants

import (
	"net/http"
	"sync"

	"github.com/panjf2000/ants/v2"
)

type tenant struct {
	pool *ants.Pool
	gone chan struct{}
}

func (t *tenant) Close() { close(t.gone) }

var (
	mu  sync.Mutex
	all = map[string]*tenant{}
)

func Serve(w http.ResponseWriter, r *http.Request) {
	mu.Lock()
	defer mu.Unlock()
	if _, ok := all[r.Host]; !ok {
		pool, _ := ants.NewPool(4)
		all[r.Host] = &tenant{pool, make(chan struct{})}
	}
}
