package late

import (
	"context"
	"net/http"
	"time"
)

var tasks = make(chan func(), 16)

func init() {
	for range 4 {
		go func() {
			for task := range tasks {
				task()
			}
		}()
	}
}

var client = &http.Client{Timeout: time.Minute}

func notify(ctx context.Context) {
	if req, err := http.NewRequestWithContext(ctx, "POST", "http://example.com", nil); err == nil {
		println(client.Do(req))
	}
}
