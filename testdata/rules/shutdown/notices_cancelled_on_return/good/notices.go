package notices

import (
	"context"
	"log"
	"sync"
	"time"

	"github.com/gammazero/workerpool"
)

var senders = workerpool.New(4)

func Send(ctx context.Context, users []string, notify func(context.Context, string) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var wg sync.WaitGroup
	for _, user := range users {
		wg.Add(1)
		senders.Submit(func() {
			defer wg.Done()
			if err := notify(ctx, user); err != nil {
				log.Print(err)
			}
		})
	}
	wg.Wait()
	return nil
}
