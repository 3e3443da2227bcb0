package notices

import (
	"context"
	"log"
	"time"

	"github.com/gammazero/workerpool"
)

var senders = workerpool.New(4)

func Send(ctx context.Context, users []string, notify func(context.Context, string) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want "cancels tasks of senders"
	for _, user := range users {
		senders.Submit(func() {
			if err := notify(ctx, user); err != nil {
				log.Print(err)
			}
		})
	}
	return nil
}
