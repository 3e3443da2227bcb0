// Package keys has a worker for each key, and a writer for each subscriber, which is no pool.
package keys

import "sync"

type Store interface{ Save(key, value string) }

type Updater struct {
	store       Store
	mu          sync.Mutex
	lanes       map[string]chan string
	subscribers map[string]chan string
}

func New(store Store) *Updater {
	return &Updater{store: store, lanes: map[string]chan string{}, subscribers: map[string]chan string{}}
}

func (u *Updater) Update(key, value string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	lane := u.lanes[key]
	if lane == nil {
		lane = make(chan string, 16) // pool: channel
		go u.work(key, lane)
		u.lanes[key] = lane
	}
	lane <- value
}

func (u *Updater) Subscribe(name string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	news := make(chan string, 16)
	go u.work(name, news)
	u.subscribers[name] = news
	news <- "welcome"
}

func (u *Updater) work(key string, values <-chan string) {
	for value := range values {
		u.store.Save(key, value)
	}
}
