package charts

type Feed struct{ subscribers map[chan string]bool }

func (f *Feed) Subscribe(c chan string) { f.subscribers[c] = true }

func (f *Feed) End() {
	for c := range f.subscribers {
		close(c)
	}
}

func Chart(f *Feed, plot func(string)) {
	prices := make(chan string, 5)
	f.Subscribe(prices)
	go func() {
		for p := range prices {
			plot(p)
		}
	}()
}
