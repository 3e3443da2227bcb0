package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	pond2 "github.com/alitto/pond/v2"
	"github.com/panjf2000/ants/v2"

	"github.com/poolvet/poolvet/executor"
	"github.com/poolvet/poolvet/executor/internal/load"
)

const ms = time.Millisecond

// A service does each request's work in a pool that refuses it when full.
type service struct {
	name string
	open func(workers, queue int) (serve load.Server, stop func())
}

var services = []service{
	{subject, serveByExecutor(false)},
	{"StrictOrder", serveByExecutor(true)},
	{"pond2", func(workers, queue int) (load.Server, func()) {
		p := pond2.NewPool(workers, pond2.WithQueueSize(queue), pond2.WithNonBlocking(true), pond2.WithoutPanicRecovery())
		// Its workers exit when idle. Stop uses a global pool, which synctest forbids.
		return serveBy(p.Go), func() {}
	}},
	{"ants", func(workers, queue int) (load.Server, func()) {
		// It has no queue, but as many blocked submitters come to the same.
		p := newAnts(workers, ants.WithMaxBlockingTasks(queue), ants.WithNonblocking(queue == 0))
		return serveBy(p.Submit), func() { check(p.ReleaseTimeout(time.Minute)) }
	}},
}

func serveByExecutor(strict bool) func(workers, queue int) (load.Server, func()) {
	return func(workers, queue int) (load.Server, func()) {
		ex, err := executor.New(executor.Config{Name: "bench", MaxWorkers: workers, QueueSize: queue, StrictOrder: strict})
		check(err)
		return func(ctx context.Context, work time.Duration) error {
			f, err := executor.Submit(ctx, ex, func(ctx context.Context) (int, error) { return 0, load.Work(ctx, work) })
			if err == nil {
				_, err = f.Wait(ctx)
			}
			return err
		}, func() { check(ex.Shutdown(context.Background())) }
	}
}

// serveBy gives a peer the best of it: a task whose client has left costs nothing.
func serveBy(submit func(func()) error) load.Server {
	return func(ctx context.Context, work time.Duration) error {
		result := make(chan error, 1)
		if err := submit(func() { result <- load.Work(ctx, work) }); err != nil {
			return err
		}
		return <-result
	}
}

// An overload is a row of a table.
type overload struct {
	name  string
	queue int
	load.Scenario
}

// overloadTable has a column for each service, whose cells measure fills.
func overloadTable(rows []overload, measure func(overload, service) load.Result) string {
	header := []string{"Served, then p50/p99 in ms", "Load", "Queue"}
	for _, s := range services {
		header = append(header, s.name)
	}
	text := line(header) + "|---" + strings.Repeat("|--:", len(header)-1) + "|\n"
	for _, o := range rows {
		cells := []string{o.name, fmt.Sprint(o.Load), fmt.Sprint(o.queue)}
		for _, s := range services {
			cells = append(cells, measure(o, s).String())
		}
		text += line(cells)
	}
	return text
}

func httpOverloads() (rows []overload) {
	for _, name := range []string{"Deadline", "Client leaves"} {
		rows = append(rows, overload{name, 200, load.Scenario{
			Workers: 4, Load: 5, Work: load.Fixed(40 * ms), Patience: load.Fixed(250 * ms), Length: 6 * time.Second,
			Leaves: name != "Deadline",
		}})
	}
	return rows
}

// overHTTP runs o against a server on the loopback interface. Unless its clients
// just leave, the handler gives its context their patience as a deadline.
func overHTTP(o overload, s service) load.Result {
	serve, stop := s.open(o.Workers, o.queue)
	defer stop()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := r.Context()
		if !o.Leaves {
			var cancel func()
			ctx, cancel = context.WithTimeout(ctx, o.Patience.Mean)
			defer cancel()
		}
		work, err := time.ParseDuration(r.URL.Query().Get("work"))
		check(err)
		if err := serve(ctx, work); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		}
	}))
	defer server.Close()
	client := server.Client()
	client.Transport.(*http.Transport).MaxIdleConnsPerHost = 1000
	return o.Run(func(ctx context.Context, work time.Duration) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("%s/?work=%dns", server.URL, work), nil)
		check(err)
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		check(response.Body.Close())
		if response.StatusCode != http.StatusOK {
			return errors.New(response.Status)
		}
		return nil
	})
}
