package detach

import (
	"context"
	"net/http"
	"time"

	"github.com/alitto/pond"
)

var (
	workers = pond.New(4, 16)
	slots   = make(chan struct{}, 4)
	jobs    = make(chan job, 16)
)

type job struct{ ctx context.Context }

func init() {
	for range 4 {
		go func() {
			for j := range jobs {
				notify(j.ctx)
			}
		}()
	}
}

var client = &http.Client{Timeout: time.Minute}

func notify(ctx context.Context) {
	if req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://example.com", nil); err == nil {
		if resp, err := client.Do(req); err == nil {
			resp.Body.Close()
		}
	}
}

func notifyPatiently(ctx context.Context) bool {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://example.com", nil)
	if err == nil {
		_, err = http.DefaultClient.Do(req)
	}
	return err == nil
}
