package executor_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strconv"
	"time"

	"github.com/poolvet/poolvet/executor"
	"github.com/poolvet/poolvet/executor/executorhttp"
)

func Example() {
	ctx := context.Background()
	ex, err := executor.New(executor.Config{Name: "export", MaxWorkers: 16, QueueSize: 200})
	if err != nil {
		log.Fatal(err)
	}
	defer shutdown(ex)

	future, err := executor.Submit(ctx, ex, func(context.Context) (int, error) { return 6 * 7, nil })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(future.Wait(ctx))
	// Output: 42 <nil>
}

// shutdown gives the accepted tasks half a minute to finish.
func shutdown(ex *executor.Executor) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if err := ex.Shutdown(ctx); err != nil {
		log.Print(err)
	}
}

// The repair for a dropped result: a group accounts for every task, whether it
// failed or was refused, so a batch cannot report a success it did not have.
func Example_droppedResult() {
	ctx := context.Background()
	ex, err := executor.New(executor.Config{Name: "import", MaxWorkers: 2})
	if err != nil {
		log.Fatal(err)
	}
	defer shutdown(ex)

	g := ex.NewGroup(executor.RunAll)
	for _, row := range []string{"1", "two", "3"} {
		err := g.Go(ctx, func(context.Context) error {
			_, err := strconv.Atoi(row)
			return err
		})
		if err != nil {
			break // Wait returns it
		}
	}
	counts, err := g.Wait(ctx)
	fmt.Printf("%+v\n%v\n", counts, err)
	// Output:
	// {Succeeded:2 Failed:1 Skipped:0}
	// strconv.Atoi: parsing "two": invalid syntax
}

// The repair for an unbounded queue: a limit, and a producer that slows down to
// the workers' pace. However long the stream, at most 4 + 10 items are in memory.
func Example_unboundedQueue() {
	ctx := context.Background()
	ex, err := executor.New(executor.Config{Name: "consume", MaxWorkers: 4, QueueSize: 10, WhenFull: executor.Block})
	if err != nil {
		log.Fatal(err)
	}
	longest := 0
	for range 1000 {
		if err := ex.Go(ctx, func(context.Context) error { return nil }); err != nil {
			log.Fatal(err)
		}
		longest = max(longest, ex.Stats().Queued)
	}
	shutdown(ex)
	fmt.Println(ex.Stats().Succeeded, "done; the queue stayed within its limit:", longest <= 10)
	// Output: 1000 done; the queue stayed within its limit: true
}

// The repair for caller-runs in a handler: refuse the work and tell the client
// when to come back, so that slow exports cannot take over request goroutines.
func Example_callerRuns() {
	ex, err := executor.New(executor.Config{Name: "export", MaxWorkers: 1, QueueSize: 1})
	if err != nil {
		log.Fatal(err)
	}
	defer shutdown(ex)
	slow := make(chan struct{})
	defer close(slow)

	handler := func(w http.ResponseWriter, r *http.Request) {
		err := ex.Go(r.Context(), func(context.Context) error { <-slow; return nil })
		switch {
		case executorhttp.Overloaded(w, err, 5*time.Second):
		case err != nil:
			http.Error(w, "unavailable", http.StatusServiceUnavailable)
		default:
			w.WriteHeader(http.StatusAccepted)
		}
	}
	for range 3 {
		w := httptest.NewRecorder()
		handler(w, httptest.NewRequest("POST", "/export", nil))
		fmt.Println(w.Code, w.Header()["Retry-After"])
	}
	// Output:
	// 202 []
	// 202 []
	// 429 [5]
}

// The repair for a pool per request: one executor for the service and a batch
// for each request. Nothing is left to release, and the limit holds across requests.
func Example_poolLeak() {
	ex, err := executor.New(executor.Config{Name: "prices", MaxWorkers: 8, QueueSize: 100})
	if err != nil {
		log.Fatal(err)
	}
	defer shutdown(ex)

	handler := func(w http.ResponseWriter, r *http.Request) {
		prices, err := executor.Map(r.Context(), ex, r.URL.Query()["item"], func(_ context.Context, item string) (int, error) {
			return len(item), nil
		})
		if err != nil {
			http.Error(w, "unavailable", http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Prices", fmt.Sprint(prices))
	}
	for _, query := range []string{"item=tea&item=coffee", "item=milk"} {
		w := httptest.NewRecorder()
		handler(w, httptest.NewRequest("GET", "/prices?"+query, nil))
		fmt.Println(w.Header().Get("Prices"))
	}
	// Output:
	// [3 6]
	// [4]
}

// The repair for a nested submit: pass on the task's own context. A task that
// waits then lends its place, so one worker is enough at any depth.
func Example_nestedSubmit() {
	ex, err := executor.New(executor.Config{Name: "tree", MaxWorkers: 1})
	if err != nil {
		log.Fatal(err)
	}
	defer shutdown(ex)

	var fibonacci func(context.Context, int) (int, error)
	fibonacci = func(ctx context.Context, n int) (int, error) {
		if n < 2 {
			return n, nil
		}
		terms, err := executor.Map(ctx, ex, []int{n - 1, n - 2}, fibonacci)
		if err != nil {
			return 0, err
		}
		return terms[0] + terms[1], nil
	}
	fmt.Println(fibonacci(context.Background(), 10))
	// Output: 55 <nil>
}

func ExampleStream() {
	ex, err := executor.New(executor.Config{Name: "parse", MaxWorkers: 4})
	if err != nil {
		log.Fatal(err)
	}
	defer shutdown(ex)

	parse := func(_ context.Context, text string) (int, error) { return strconv.Atoi(text) }
	for n, err := range executor.Stream(context.Background(), ex, []string{"1", "two", "3"}, parse) {
		fmt.Println(n, err)
	}
	// Unordered output:
	// 1 <nil>
	// 0 strconv.Atoi: parsing "two": invalid syntax
	// 3 <nil>
}

func ExampleFuture_Done() {
	ctx, cancel := context.WithCancelCause(context.Background())
	ex, err := executor.New(executor.Config{Name: "export", MaxWorkers: 1})
	if err != nil {
		log.Fatal(err)
	}
	defer shutdown(ex)

	started := make(chan struct{})
	future, err := executor.Submit(ctx, ex, func(ctx context.Context) (int, error) {
		close(started)
		<-ctx.Done()
		return 0, context.Cause(ctx)
	})
	if err != nil {
		log.Fatal(err)
	}
	select {
	case <-future.Done():
	case <-started:
	}
	cancel(errors.New("no longer needed"))
	fmt.Println(future.Wait(context.Background()))
	// Output: 0 no longer needed
}

func ExampleExecutor_Tune() {
	ex, err := executor.New(executor.Config{Name: "export", CoreWorkers: 2, MaxWorkers: 4})
	if err != nil {
		log.Fatal(err)
	}
	defer shutdown(ex)

	fmt.Println(ex.Tune(func(l *executor.Limits) { l.CoreWorkers = 8 }))
	fmt.Println(ex.Tune(func(l *executor.Limits) { l.CoreWorkers, l.MaxWorkers = 8, 16 }))
	// Output:
	// executor "export": CoreWorkers is 8, must be from 0 to MaxWorkers (4)
	// <nil>
}

func ExampleExecutor_ShutdownNow() {
	ctx := context.Background()
	ex, err := executor.New(executor.Config{Name: "export", MaxWorkers: 1, QueueSize: 2,
		OnError: func(_ context.Context, err error) { fmt.Println("lost a task:", err) }})
	if err != nil {
		log.Fatal(err)
	}
	for range 3 {
		if err := ex.Go(ctx, func(ctx context.Context) error { <-ctx.Done(); return nil }); err != nil {
			log.Fatal(err)
		}
	}
	var lost *executor.ShutdownError
	if errors.As(ex.ShutdownNow(ctx), &lost) {
		fmt.Println(lost.Dropped, "dropped")
	}
	// Output:
	// lost a task: executor "export": shut down
	// lost a task: executor "export": shut down
	// 2 dropped
}

func ExampleSize() {
	fmt.Println(executor.Size(executor.Workload{
		Cores: 4, Compute: 10 * time.Millisecond, Wait: 90 * time.Millisecond, Downstream: 25,
		TolerableWait: 2 * time.Second, Rate: 100,
	}))
	// Output: 25 200 <nil>
}
