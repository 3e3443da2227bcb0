package pages

import "net/http"

type renderer struct{ draw func(string) error }

type Site struct{ idle chan *renderer }

func New(draw func(string) error) *Site {
	s := &Site{idle: make(chan *renderer, 4)}
	for range 4 {
		s.idle <- &renderer{draw}
	}
	go draw("/") // to warm the cache
	return s
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	worker := <-s.idle // want "not returned on every path"
	if err := worker.draw(r.URL.Path); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	s.idle <- worker
}
