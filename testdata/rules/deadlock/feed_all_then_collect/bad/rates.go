package rates

type quote struct {
	address string
	cents   int
	err     error
}

func QuoteAll(addresses []string, lanes int, price func(string) (int, error)) (map[string]int, error) {
	lane := func(in <-chan string, out chan<- quote) {
		for a := range in {
			cents, err := price(a)
			out <- quote{a, cents, err} // want "send on out has to wait"
		}
	}
	todo := make(chan string, 100)
	quotes := make(chan quote, 100)
	for i := 0; i < min(len(addresses), lanes); i++ {
		go lane(todo, quotes)
	}
	for _, a := range addresses {
		todo <- a
	}
	close(todo)

	table := map[string]int{}
	for range addresses {
		q := <-quotes
		if q.err != nil {
			return nil, q.err
		}
		table[q.address] = q.cents
	}
	return table, nil
}
