package mailer

import (
	"log"
	"os"
	"os/signal"
	"sync"
)

func Run(inbox <-chan string, deliver func(string) error) error {
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt)
	letters := make(chan string)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for letter := range letters {
				if err := deliver(letter); err != nil {
					log.Print(err)
				}
			}
		})
	}
	for {
		select {
		case letter := <-inbox:
			letters <- letter
		case <-stop:
			close(letters)
			wg.Wait()
			return nil
		}
	}
}
